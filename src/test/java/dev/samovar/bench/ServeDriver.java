package dev.samovar.bench;

import java.nio.file.Files;
import java.nio.file.Path;

/** Drops the file into a watched folder, and times until its run is logged. So the wait for the next poll counts. */
final class ServeDriver implements Driver {
    private final Site site;
    private final Server server;
    private int drops;

    ServeDriver(Site site, Server server) {
        this.site = site;
        this.server = server;
    }

    @Override
    public Site site() {
        return site;
    }

    @Override
    public boolean takes(Workload workload) {
        return workload.isRoute() && workload.readsOneFile();
    }

    /** Each drop has a route and a folder of its own, since a file that a route has seen before would be skipped. */
    @Override
    public Timing time(Workload workload) throws Exception {
        Path sample = site.path(workload.sample().path);
        String folder = "inbox/" + ++drops;
        site.clear(folder);
        site.clear("routes");
        String route = "trigger: {settle: 0s}\n" + workload.route(site.rows(), folder + "/*");
        String name = "routes/" + drops + ".yaml";
        Files.move(site.write("route.yaml", route), site.path(name));
        server.awaitRoute(name);
        return Timing.of(server.process(), () -> {
            Files.createLink(site.path(folder).resolve(sample.getFileName()), sample);
            String logged = server.await(name);
            if (!logged.contains(": done in ")) {
                throw new IllegalStateException(logged);
            }
            return logged;
        });
    }

    @Override
    public void close() {
        server.stop();
    }
}
