const reference = document.getElementById("reference");
// Swagger UI has colours of its own, which need a light ground.
reference.dataset.theme = "light";

// The calls alone. Swagger's own layout has a second <main>, and repeats the page's introduction.
const onlyTheCalls = ({ React }) => ({
  components: {
    Calls: ({ getComponent }) =>
      React.createElement(
        "div",
        { className: "swagger-ui" },
        React.createElement(getComponent("SvgAssets")),
        React.createElement(getComponent("operations", true)),
      ),
  },
});

SwaggerUIBundle({
  domNode: reference,
  url: reference.dataset.schema,
  plugins: [onlyTheCalls],
  layout: "Calls",
  syntaxHighlight: false,
  requestInterceptor(request) {
    request.headers["X-CSRFToken"] = reference.dataset.csrfToken;
    return request;
  },
});
