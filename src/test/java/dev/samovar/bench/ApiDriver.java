package dev.samovar.bench;

import dev.samovar.camel.Samovar;
import org.apache.camel.CamelContext;
import org.apache.camel.Processor;
import org.apache.camel.impl.DefaultCamelContext;
import org.apache.camel.support.DefaultExchange;

/** Runs in this JVM, as a Camel application that has Samovar as a library does. */
record ApiDriver(Site site) implements Driver {
    @Override
    public Timing time(Workload workload) throws Exception {
        if (!workload.isRoute()) {
            return Timing.of(ProcessHandle.current(), () -> site.samovar(workload.command()));
        }
        site.write("route.yaml", workload.route(site.rows()));
        site.clear(".samovar");
        try (CamelContext camel = new DefaultCamelContext()) {
            Processor route = Samovar.in(camel, site.folder()).route("route.yaml");
            camel.start();
            return Timing.of(ProcessHandle.current(), () -> {
                route.process(new DefaultExchange(camel));
                return route;
            });
        }
    }
}
