package dev.samovar.engine;

import dev.samovar.flow.Source;
import dev.samovar.flow.Step;
import dev.samovar.flow.StreamName;
import dev.samovar.flow.Target;
import dev.samovar.problem.Place;
import dev.samovar.spec.Default;
import dev.samovar.spec.Doc;
import dev.samovar.spec.Inline;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A source, its steps and its targets. */
public record Flow(
        @Doc("Where the rows come from.") From from,

        @Doc("What is done to them, in order.") @Default("[]")
        List<Then> steps,

        @Doc("Where they go: one target or a list.") @Default("[]")
        List<To> to,

        @Doc("Flows that must have ended before this one begins. From then on, the run reads what it has itself"
                + " written to its databases.")
        @Default("[]")
        List<StreamName> after) {

    public Flow(From from, List<Then> steps, List<To> to) {
        this(from, steps, to, List.of());
    }
    /** A source in its place. */
    @Doc("a source")
    public record From(
            @Doc("What previews, counts and messages call it.") @Nullable
            String name,

            @Inline Source source,
            Place place) {
        public From(Source source, Place place) {
            this(null, source, place);
        }
    }

    /** A step in its place. */
    @Doc("a step")
    public record Then(
            @Doc("What previews, counts and messages call the step.") @Nullable
            String name,

            @Doc("Sends the step's bad rows down a branch.") @Nullable
            Diversion onError,

            @Inline Step step,
            Place place) {
        /** The streams that start here. */
        public List<StreamName> outlets() {
            List<StreamName> outlets = new ArrayList<>(step.outlets());
            if (onError != null) {
                outlets.add(onError.stream());
            }
            return outlets;
        }
    }

    /** A target in its place. */
    @Doc("a target")
    public record To(
            @Doc("What previews, counts and messages call it.") @Nullable
            String name,

            @Doc("Sends the rows that the target refuses down a branch.") @Nullable
            Diversion onError,

            @Inline Target target,
            Place place) {
        public To(Target target, Place place) {
            this(null, null, target, place);
        }
    }

    /** Its own source, and the further ones of its steps. */
    public List<Source> sources() {
        List<Source> sources = new ArrayList<>(List.of(from.source()));
        for (Then step : steps) {
            sources.addAll(step.step().sources());
        }
        return sources;
    }

    /** The streams that it reads. */
    public List<StreamName> inlets() {
        List<StreamName> inlets = new ArrayList<>();
        for (Source source : sources()) {
            if (source instanceof StreamSource reader) {
                inlets.add(reader.stream());
            }
        }
        return inlets;
    }

    /** The streams that its steps and targets start. */
    public List<StreamName> outlets() {
        List<StreamName> outlets = new ArrayList<>();
        for (Then step : steps) {
            outlets.addAll(step.outlets());
        }
        for (To target : to) {
            if (target.onError() != null) {
                outlets.add(target.onError().stream());
            }
        }
        return outlets;
    }
}
