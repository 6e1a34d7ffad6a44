package dev.samovar.kettle;

import dev.samovar.problem.Place;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** One source, step, target or branch of the route that is being made. {@link FlowLayout} strings them into flows. */
final class Link {
    enum Role {
        SOURCE,
        STEP,
        TARGET,
        /** The start of a stream that a step sends rows to. */
        BRANCH
    }

    final Role role;
    final @Nullable Link input;
    final String kind;
    final Form form;
    final Place place;

    /** The links whose output its options name as a source. */
    final List<Link> reads = new ArrayList<>();

    /** The links that must have had all their rows before it gets its first. */
    final List<Link> after = new ArrayList<>();

    String name = "";

    /** The name of the stream that holds its output, once the flows are laid out. */
    String stream = "";

    /** Of a source, the columns that need no type unless something reads them. */
    final Map<String, Runnable> untyping = new LinkedHashMap<>();

    /** Whether it sends rows down a branch. */
    boolean branches;

    /** Whether its flow runs before all others. */
    boolean runsFirst;

    /** Whether a later step has made it needless. */
    boolean removed;

    Link(Role role, @Nullable Link input, String kind, Form form, Place place) {
        this.role = role;
        this.input = input;
        this.kind = kind;
        this.form = form;
        this.place = place;
    }

    /** The name of its stream, as an option's value. */
    Form.Part streamName() {
        return at -> Template.of(stream).toNode(at);
    }
}
