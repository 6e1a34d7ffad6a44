package dev.samovar.bench;

/** Runs in this JVM, as a program that has Samovar as a library does. */
record ApiDriver(Site site) implements Driver {
    @Override
    public Timing time(Workload workload) throws Exception {
        site.write("route.yaml", workload.route(site.rows()));
        site.clear(".samovar");
        return Timing.of(ProcessHandle.current(), () -> site.samovar(workload.command()));
    }
}
