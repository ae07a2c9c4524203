const reference = document.getElementById("reference");

SwaggerUIBundle({
  domNode: reference,
  url: reference.dataset.schema,
  defaultModelsExpandDepth: -1,
  syntaxHighlight: false,
  requestInterceptor(request) {
    request.headers["X-CSRFToken"] = reference.dataset.csrfToken;
    return request;
  },
});
