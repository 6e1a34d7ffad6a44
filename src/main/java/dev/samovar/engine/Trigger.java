package dev.samovar.engine;

import dev.samovar.problem.Mistake;
import dev.samovar.problem.Place;
import dev.samovar.problem.Words;
import dev.samovar.spec.AtLeast;
import dev.samovar.spec.Binder;
import dev.samovar.spec.Default;
import dev.samovar.spec.Doc;
import dev.samovar.spec.Node;
import dev.samovar.spec.Verbatim;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

@Doc("`watch`, or a mapping with `every` or `cron`")
public record Trigger(
        @Doc("Runs once for each file that arrives where the source reads. `trigger: watch` says the same.")
        @Default("false")
        boolean watch,

        @Doc("How long a watched file must have been unchanged before it is taken.") @Default("1s")
        Duration settle,

        @Doc("For slow senders: a watched file is taken only when this file appears beside it, such as"
                + " `${file.name}.done`.")
        @Verbatim
        @Nullable
        String doneFile,

        @Doc("Runs at this interval, such as `5m`.") @AtLeast(1) @Nullable
        Duration every,

        @Doc("Runs at these times: five fields as in Unix, or six or seven as in Quartz.") @Nullable
        String cron,

        Place place) {
    public Trigger {
        if ((watch ? 1 : 0) + (every == null ? 0 : 1) + (cron == null ? 0 : 1) != 1) {
            throw new Mistake(place, "a trigger is one of watch, every and cron.", "");
        }
    }

    /** The options of a watch may also stand under it, or alone. */
    public static Trigger read(Node node, Binder binder) {
        if (node instanceof Node.Scalar word) {
            if (!"watch".equals(word.text())) {
                throw new Mistake(
                        node.place(),
                        "there is no trigger " + Words.quote(String.valueOf(word.text())) + ".",
                        "Write  watch,  {every: 5m}  or  {cron: \"0 2 * * *\"}");
            }
            return watching(List.of(), node.place(), binder);
        }
        if (node instanceof Node.Mapping given && given.get("every") == null && given.get("cron") == null) {
            Node watch = given.get("watch");
            if (watch == null || watch.isNull() || watch instanceof Node.Mapping) {
                List<Node.Entry> options =
                        new ArrayList<>(given.without("watch").entries());
                options.addAll(watch instanceof Node.Mapping under ? under.entries() : List.of());
                return watching(options, node.place(), binder);
            }
        }
        return binder.bindRecord(node, Trigger.class);
    }

    private static Trigger watching(List<Node.Entry> options, Place place, Binder binder) {
        List<Node.Entry> entries = new ArrayList<>(options);
        entries.add(new Node.Entry(new Node.Scalar("watch", place), new Node.Scalar("true", place)));
        return binder.bindRecord(new Node.Mapping(entries, place), Trigger.class);
    }
}
