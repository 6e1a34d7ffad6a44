package dev.samovar.engine;

import java.time.Clock;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * What Samovar takes from the process that it runs in.
 *
 * @param memory the bytes that the steps of a run may hold before they spill
 * @param batchRows the most rows that one stage hands to the next at a time
 */
public record Host(
        Function<String, @Nullable String> environment,
        Clock clock,
        long memory,
        int batchRows,
        List<Translator> translators) {
    /** This process, with most of its heap for the steps. */
    public static Host current() {
        long heap = Runtime.getRuntime().maxMemory();
        return new Host(System::getenv, Clock.systemUTC(), heap / 2, Integer.MAX_VALUE, List.of());
    }

    public Host withMemory(long bytes) {
        return new Host(environment, clock, bytes, batchRows, translators);
    }

    public Host withTranslators(List<Translator> readers) {
        return new Host(environment, clock, memory, batchRows, readers);
    }

    public Host withEnvironment(Function<String, @Nullable String> variables) {
        return new Host(variables, clock, memory, batchRows, translators);
    }
}
