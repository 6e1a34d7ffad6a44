package dev.samovar.camel;

import dev.samovar.engine.Listener;
import dev.samovar.problem.Failure;
import dev.samovar.state.Report;
import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.Tags;
import io.micrometer.core.instrument.binder.jvm.JvmMemoryMetrics;
import io.micrometer.core.instrument.binder.system.FileDescriptorMetrics;
import io.micrometer.core.instrument.binder.system.UptimeMetrics;
import io.micrometer.prometheusmetrics.PrometheusConfig;
import io.micrometer.prometheusmetrics.PrometheusMeterRegistry;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;

/** The bodies of /health and /metrics. They need no token, so they hold routes' names and counts, and nothing else. */
public final class Monitor implements Listener {
    public static final String METRICS_TYPE = "text/plain; version=0.0.4; charset=utf-8";

    private final PrometheusMeterRegistry registry = new PrometheusMeterRegistry(PrometheusConfig.DEFAULT);
    private final Set<String> hindered = ConcurrentHashMap.newKeySet();
    private final Map<String, AtomicLong> lastSuccesses = new ConcurrentHashMap<>();

    public Monitor() {
        new JvmMemoryMetrics().bindTo(registry);
        new FileDescriptorMetrics().bindTo(registry);
        new UptimeMetrics().bindTo(registry);
        Gauge.builder("samovar.routes.hindered", hindered, Set::size)
                .description("Routes whose last run failed on a server or a disk")
                .register(registry);
    }

    @Override
    public void ended(Report report) {
        Tags route = Tags.of("route", report.route());
        registry.timer("samovar.runs", route.and("status", report.status().toString()))
                .record(report.took());
        if (report.status() == Report.Status.DONE) {
            registry.counter("samovar.rows.read", route).increment((double) report.rowsIn());
            registry.counter("samovar.rows.written", route).increment((double) report.rowsOut());
            registry.counter("samovar.rows.rejected", route).increment((double) report.rejected());
            lastSuccesses
                    .computeIfAbsent(report.route(), name -> lastSuccess(route))
                    .set(report.ended().getEpochSecond());
        }
        if (report.problem() instanceof Failure failure && failure.isPassing()) {
            hindered.add(report.route());
        } else {
            hindered.remove(report.route());
        }
    }

    private AtomicLong lastSuccess(Tags route) {
        AtomicLong seconds = new AtomicLong();
        Gauge.builder("samovar.last.success", seconds, AtomicLong::get)
                .baseUnit("seconds")
                .tags(route)
                .register(registry);
        return seconds;
    }

    /** JSON, to be sent with the status 200: a restart would not mend what makes it {@code degraded}. */
    public String health(List<Served> routes) {
        long broken = routes.stream().filter(route -> route.problem() != null).count();
        long waiting =
                routes.stream().filter(route -> hindered.contains(route.name())).count();
        return "{\"status\":\"" + (broken + waiting == 0 ? "up" : "degraded") + "\",\"routes\":" + routes.size()
                + ",\"broken\":" + broken + ",\"hindered\":" + waiting + "}\n";
    }

    /** In Prometheus's text format, to be sent as {@link #METRICS_TYPE}. */
    public String metrics() {
        return registry.scrape();
    }
}
