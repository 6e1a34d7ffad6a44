package dev.samovar.camel;

import java.time.Duration;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** When a route whose surroundings are at fault may try again: after a second, and then up to half a minute. */
final class Backoff {
    private static final Duration LONGEST = Duration.ofSeconds(30);

    private final Map<String, Wait> waits = new ConcurrentHashMap<>();

    private record Wait(Duration length, long began) {}

    boolean holds(String route) {
        Wait wait = waits.get(route);
        return wait != null && System.nanoTime() - wait.began() < wait.length().toNanos();
    }

    void failed(String route) {
        Wait last = waits.get(route);
        Duration doubled = last == null ? Duration.ofSeconds(1) : last.length().multipliedBy(2);
        waits.put(route, new Wait(doubled.compareTo(LONGEST) < 0 ? doubled : LONGEST, System.nanoTime()));
    }

    void succeeded(String route) {
        waits.remove(route);
    }
}
