import { randomUUID } from "node:crypto";
import Fastify, { type FastifyBaseLogger, type FastifyInstance, LogController } from "fastify";
import { ApiError } from "../errors/api-error.ts";
import { registerA2a } from "./a2a/routes.ts";
import { acceptJsonBodies, BODY_LIMIT } from "./bodies.ts";
import { registerConsole } from "./console/routes.ts";
import type { Dependencies } from "./dependencies.ts";
import { registerDocs } from "./docs/routes.ts";
import { drainOnClose } from "./drain.ts";
import { registerExecute } from "./execute/routes.ts";
import { registerHealth } from "./health.ts";
import { limitLoad } from "./limit-load.ts";
import { registerMcp } from "./mcp/routes.ts";
import { RequestTimes } from "./metrics/request-times.ts";
import { registerMetrics } from "./metrics/routes.ts";
import { registerOAuth } from "./oauth/routes.ts";
import { registerConfirmations } from "./pages/confirmations.ts";
import { sendProblem } from "./problems.ts";
import { registerDiscovery } from "./rest/discovery.ts";
import { registerRest } from "./rest/routes.ts";
import { registerSessions } from "./sessions/routes.ts";

export function buildApp(dependencies: Dependencies, log: FastifyBaseLogger): FastifyInstance {
  const app = Fastify({
    loggerInstance: log,
    logController: new LogController({ disableRequestLogging: true }),
    // A logger for each request costs more than naming the request in the few lines that we write.
    childLoggerFactory: (root) => root,
    genReqId: () => randomUUID(),
    bodyLimit: BODY_LIMIT,
    trustProxy: dependencies.trustProxy && [...dependencies.trustProxy],
    requestTimeout: 120_000,
    // A request that reaches a closing server is answered, and its connection then closed.
    return503OnClosing: false,
    routerOptions: { ignoreTrailingSlash: true, maxParamLength: 1000 },
    frameworkErrors: sendProblem,
  });

  app.decorateRequest("caller");
  acceptJsonBodies(app);
  app.setErrorHandler(sendProblem);
  app.setNotFoundHandler((request) => {
    const hint = "GET /openapi.json lists the routes.";
    throw new ApiError("not_found", `No ${request.method} route has this path.`, { hint });
  });
  const times = new RequestTimes();
  recordRequests(app, times);
  limitLoad(app);
  drainOnClose(app);

  registerHealth(app, dependencies);
  registerMetrics(app, dependencies, times);
  registerDocs(app, dependencies);
  registerConsole(app);
  registerSessions(app, dependencies);
  registerDiscovery(app, dependencies);
  registerRest(app, dependencies);
  registerExecute(app, dependencies);
  registerA2a(app, dependencies);
  registerOAuth(app, dependencies);
  app.register(registerMcp, dependencies);
  app.register(registerConfirmations, dependencies);
  return app;
}

/** Records the route's pattern and never the URL, whose query may hold a one-time token. */
function recordRequests(app: FastifyInstance, times: RequestTimes): void {
  app.addHook("onResponse", (request, reply, done) => {
    const { elapsedTime } = reply;
    const entry = {
      request_id: request.id,
      method: request.method,
      route: request.routeOptions.url,
      status: reply.statusCode,
      ms: Math.round(elapsedTime),
      subject_id: request.caller?.subjectId,
    };
    times.add(entry.method, entry.route, entry.status, elapsedTime / 1000);
    request.log.info(entry, "request");
    done();
  });
}
