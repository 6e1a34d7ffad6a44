package dev.samovar.flow;

import dev.samovar.data.Batch;
import dev.samovar.data.Schema;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** What one run hands to the job that has started it: parameters, and rows for later tasks. Safe for several threads. */
public final class Handover {
    private final Map<String, Setting> settings = new ConcurrentHashMap<>();
    private volatile Table rows;

    /** How far up the jobs that run each other a parameter is set. */
    public enum Reach {
        HERE,
        PARENT,
        GRANDPARENT,
        ALL;

        /** The same reach, as the parent sees it. */
        public Reach fromParent() {
            return this == ALL ? ALL : this == GRANDPARENT ? PARENT : HERE;
        }
    }

    /** A parameter's new value. */
    public record Setting(String value, Reach reach) {}

    /** Rows that are held in memory. */
    public record Table(Schema schema, List<Batch> batches) {
        public static final Table EMPTY = new Table(new Schema(List.of()), List.of());

        public long size() {
            return batches.stream().mapToLong(Batch::size).sum();
        }
    }

    /** For a run that gets these rows. */
    public Handover(Table given) {
        rows = given;
    }

    public void set(String name, String value, Reach reach) {
        if (reach != Reach.HERE) {
            settings.put(name, new Setting(value, reach));
        }
    }

    public Map<String, Setting> settings() {
        return Map.copyOf(settings);
    }

    /** The rows that were left last, or else those that the run was given. */
    public Table rows() {
        return rows;
    }

    public void leave(Table left) {
        rows = left;
    }
}
