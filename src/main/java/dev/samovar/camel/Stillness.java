package dev.samovar.camel;

import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;

/**
 * How long files have been seen unchanged. Their own times prove nothing: a copy may carry its original's, and a
 * server's clock may be behind. Safe for several threads.
 */
final class Stillness {
    private static final long FORGOTTEN_AFTER = Duration.ofMinutes(10).toNanos();

    private final Map<Path, Look> looks = new HashMap<>();
    private long swept = System.nanoTime();

    private record Look(Stamp stamp, long since, long last) {}

    /** Looks at the file, and tells whether it has been as it is for so long. */
    synchronized boolean hasLasted(Path file, Stamp stamp, Duration time) {
        long now = System.nanoTime();
        if (now - swept > FORGOTTEN_AFTER) {
            swept = now;
            looks.values().removeIf(look -> now - look.last() > FORGOTTEN_AFTER);
        }
        Look earlier = looks.get(file);
        long since = earlier != null && earlier.stamp().equals(stamp) ? earlier.since() : now;
        looks.put(file, new Look(stamp, since, now));
        return now - since >= time.toNanos();
    }

    synchronized void forget(Path file) {
        looks.remove(file);
    }
}
