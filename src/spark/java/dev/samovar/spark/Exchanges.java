package dev.samovar.spark;

import dev.samovar.data.Schema;
import dev.samovar.flow.Need;
import dev.samovar.flow.Rows;
import dev.samovar.flow.Step;
import dev.samovar.spark.task.Bounds;
import dev.samovar.spark.task.Dealing;
import dev.samovar.spark.task.Heads;
import dev.samovar.spark.task.Homecoming;
import dev.samovar.spark.task.Parcel;
import dev.samovar.spark.task.Recipe;
import dev.samovar.spark.task.Role;
import dev.samovar.spark.task.Work;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import org.apache.spark.api.java.JavaRDD;
import org.jspecify.annotations.Nullable;

/** Brings a step the rows that it needs. Each way gives the segment of the step's output, or of one of its branches. */
final class Exchanges {
    /** A source of up to so many of the smallest partitions is sent whole to every task. */
    private static final int BROADCAST_PARTITIONS = 4;

    private final Jobs jobs;
    private final Step step;
    private final Role role;
    private final Dataset input;
    private final List<Rows> further;
    private final Supplier<Role> anotherRole;

    /** The step's rows from a branch, or with null its output, given their columns. */
    @FunctionalInterface
    interface Way {
        Segment to(@Nullable String branch, Schema columns);
    }

    Exchanges(Step step, Dataset input, List<Rows> further, Role role, Supplier<Role> anotherRole, Jobs jobs) {
        this.step = step;
        this.input = input;
        this.further = further;
        this.role = role;
        this.anotherRole = anotherRole;
        this.jobs = jobs;
    }

    /** Runs the jobs that all of the step's outputs have in common. */
    Way prepare() {
        Need need = step.need();
        if (need instanceof Need.Matches matches) {
            return matched(matches);
        }
        if (need == Need.Plain.ANY_INPUT) {
            return appended();
        }
        if (need == Need.Plain.ANY_ROWS || input.segment().partitions() == 1) {
            return inPlace(
                    further.stream()
                            .map(rows -> whole(rows.schema(), Scattered.of(rows, jobs)))
                            .toList(),
                    new long[0]);
        }
        if (need instanceof Need.Groups groups) {
            return grouped(groups);
        }
        return need instanceof Need.Ranges ? ranged() : inPlace(List.of(), rowsBefore());
    }

    private Way inPlace(List<Recipe> sources, long[] rowsBefore) {
        Segment ours = input.segment();
        return (branch, columns) ->
                ours.with(ours.recipe().then(role.in(ours.partitions()), sources, rowsBefore, branch));
    }

    private Recipe whole(Schema schema, Scattered rows) {
        return Recipe.whole(heads(schema), rows);
    }

    private long[] rowsBefore() {
        List<Long> counts =
                jobs.collect(input.segment(), Work.count(input.segment().recipe()));
        long[] before = new long[counts.size()];
        for (int i = 1; i < before.length; i++) {
            before[i] = before[i - 1] + counts.get(i - 1);
        }
        return before;
    }

    private Way grouped(Need.Groups groups) {
        Segment ours = input.segment();
        int partitions = groups.columns().apply(input.schema()).length == 0 ? 1 : ours.partitions();
        if (partitions == 1) {
            jobs.run().say(role.place().say(role.name() + " runs in one task, because all rows are one group."));
        }
        JavaRDD<Parcel> dealt = jobs.shuffle(ours, Dealing.byGroup(ours.recipe(), role, partitions), partitions);
        Segment away = new Segment(List.of(dealt), partitions, Recipe.dealt(heads(input.schema()), 0), ours.bytes());
        return returning(away, List.of(), ours.partitions());
    }

    private Way matched(Need.Matches matches) {
        Rows source = further.get(0);
        Scattered read = source.producer() instanceof Dataset ? null : Scattered.of(source, jobs);
        Segment theirs =
                read == null ? ((Dataset) source.producer()).segment() : read.segment(heads(source.schema()), jobs);
        Segment ours = input.segment();
        if (theirs.bytes() <= BROADCAST_PARTITIONS * jobs.leastBytes()
                && (matches.oneSided() || ours.partitions() == 1)) {
            return inPlace(
                    List.of(whole(source.schema(), read == null ? Scattered.of(source, jobs) : read)), new long[0]);
        }
        try {
            return matched(ours, theirs, ours.partitions() + theirs.partitions());
        } catch (Books.Keyless marked) {
            jobs.run()
                    .say(
                            role.place()
                                    .say(
                                            role.name()
                                                    + " runs in one task, because the cells of its key have types of their own. To share it out, declare the key's type."));
            return matched(ours, theirs, 1);
        }
    }

    private Way matched(Segment ours, Segment theirs, int partitions) {
        Heads our = heads(input.schema());
        Heads their = heads(further.get(0).schema());
        JavaRDD<Parcel> theirsDealt = jobs.shuffle(
                theirs, Dealing.byMatch(theirs.recipe(), role, our, their, ours.partitions(), partitions), partitions);
        JavaRDD<Parcel> oursDealt =
                jobs.shuffle(ours, Dealing.byMatch(ours.recipe(), role, our, their, 0, partitions), partitions);
        Segment away = new Segment(
                List.of(oursDealt, theirsDealt), partitions, Recipe.dealt(our, 0), ours.bytes() + theirs.bytes());
        return returning(away, List.of(Recipe.dealt(their, 1)), ours.partitions() + theirs.partitions());
    }

    /** Runs the step where the rows of each key have met, and sends its rows back to restore their order. */
    private Way returning(Segment away, List<Recipe> sources, int homes) {
        return (branch, columns) -> {
            Recipe applied = away.recipe().then(role.in(away.partitions()), sources, new long[0], branch);
            JavaRDD<Parcel> returned = jobs.shuffle(away, Homecoming.send(applied), homes);
            if (step.needsAllRows()) {
                jobs.books().rejectBadRows();
            }
            return new Segment(List.of(returned), homes, Recipe.returned(heads(columns)), away.bytes());
        };
    }

    private Way ranged() {
        Segment ours = input.segment();
        Bounds bounds = Bounds.of(jobs.collect(ours, Bounds.sample(ours.recipe(), role)), ours.partitions());
        jobs.books().rejectBadRows();
        JavaRDD<Parcel> dealt = jobs.shuffle(ours, Dealing.byRange(ours.recipe(), role, bounds), bounds.partitions());
        Recipe ranges = Recipe.fed(heads(input.schema()));
        return (branch, columns) -> new Segment(
                List.of(dealt), bounds.partitions(), ranges.then(role, List.of(), new long[0], branch), ours.bytes());
    }

    /** The partitions of every input in turn, each of which meets the step with the other inputs empty. */
    private Way appended() {
        List<Dataset> inputs = new ArrayList<>(List.of(input));
        further.forEach(rows -> inputs.add(Planner.datasetOf(rows, jobs)));
        List<Role> roles = inputs.stream()
                .map(each -> each.equals(input) ? role : anotherRole.get())
                .toList();
        return (branch, columns) -> {
            List<JavaRDD<Parcel>> parts = new ArrayList<>();
            long bytes = 0;
            for (int i = 0; i < inputs.size(); i++) {
                Segment segment = inputs.get(i).segment();
                List<Recipe> recipes = new ArrayList<>();
                inputs.forEach(each -> recipes.add(Recipe.empty(heads(each.schema()))));
                recipes.set(i, segment.recipe());
                Recipe applied = recipes.get(0)
                        .then(roles.get(i), List.copyOf(recipes.subList(1, recipes.size())), new long[0], branch);
                parts.add(jobs.keep(segment.with(applied)));
                bytes += segment.bytes();
            }
            JavaRDD<Parcel> all = parts.stream().reduce(JavaRDD::union).orElseThrow();
            return new Segment(List.of(all), all.getNumPartitions(), Recipe.fed(heads(columns)), bytes);
        };
    }

    private Heads heads(Schema schema) {
        return jobs.books().headsOf(schema);
    }
}
