package dev.samovar.bench;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.Map;

/** Asks the console for the rows after the last step, as its editor does after each keystroke. */
record PreviewDriver(Site site, Server server) implements Driver {
    /** A preview writes nothing, so targets make no difference to it. */
    @Override
    public boolean takes(Workload workload) {
        return workload.isRoute() && !workload.name().matches("(target|table)/.*") && !workload.hasFlows();
    }

    @Override
    public Timing time(Workload workload) throws Exception {
        int steps = workload.steps().size();
        Map<String, Object> at =
                Map.of("flow", "", "part", steps == 0 ? "from" : "steps", "index", Math.max(0, steps - 1));
        Map<String, Object> wish = Map.of("path", "routes/draft.yaml", "text", workload.route(site.rows()), "at", at);
        return Timing.of(server.process(), () -> {
            JsonNode shown = server.ask("/api/preview", wish);
            if (!shown.path("problems").isEmpty()) {
                throw new IllegalStateException(shown.path("problems").toString());
            }
            return shown;
        });
    }

    @Override
    public void close() {
        server.stop();
    }
}
