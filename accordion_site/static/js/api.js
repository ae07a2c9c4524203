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
        React.createElement(getComponent("AuthorizeBtnContainer", true)),
        React.createElement(getComponent("operations", true)),
      ),
  },
});

// No fixed example can name a real game, so each follows the game in the latest reply.
function follow(game) {
  const schema = page.specSelectors.specJson().toJS();
  const { Version, Move } = schema.components.schemas;
  Version.example = { version: game.version };
  Move.example = { version: game.version, move: game.legal_moves[0] ?? Move.example.move };
  for (const call of Object.values(schema.paths).flatMap(Object.values)) {
    const id = call.parameters?.find(({ name }) => name === "game_id");
    if (id) id.example = game.id;
  }
  page.specActions.updateSpec(JSON.stringify(schema));
}

// Likewise for the code of a race or a challenge, and the id of a Run.
function followCode(code, kind, parameter = "code") {
  const schema = page.specSelectors.specJson().toJS();
  for (const [path, calls] of Object.entries(schema.paths)) {
    if (!path.includes(`/${kind}/{${parameter}}/`)) continue;
    for (const { parameters } of Object.values(calls)) {
      parameters.find(({ name }) => name === parameter).example = code;
    }
  }
  page.specActions.updateSpec(JSON.stringify(schema));
}

const page = SwaggerUIBundle({
  domNode: reference,
  url: reference.dataset.schema,
  plugins: [onlyTheCalls],
  layout: "Calls",
  syntaxHighlight: false,
  requestInterceptor(request) {
    request.headers["X-CSRFToken"] = reference.dataset.csrfToken;
    return request;
  },
  responseInterceptor(response) {
    const game = response.body?.game ?? response.body;
    if (game?.legal_moves) follow(game);
    const kind = response.url?.match(/\/(races|challenges)\//)?.[1];
    if (kind && response.body?.code) followCode(response.body.code, kind);
    if (response.body?.ends_at && "score" in response.body) followCode(response.body.id, "runs", "run_id");
    return response;
  },
});
