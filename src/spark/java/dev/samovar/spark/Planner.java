package dev.samovar.spark;

import dev.samovar.data.Schema;
import dev.samovar.database.KeyRange;
import dev.samovar.database.TableSource;
import dev.samovar.engine.Placement;
import dev.samovar.engine.RunStage;
import dev.samovar.flow.Need;
import dev.samovar.flow.Rows;
import dev.samovar.flow.Source;
import dev.samovar.flow.Step;
import dev.samovar.flow.Target;
import dev.samovar.format.Endings;
import dev.samovar.format.FileReading;
import dev.samovar.format.FileSource;
import dev.samovar.format.FileTarget;
import dev.samovar.format.Input;
import dev.samovar.format.Inputs;
import dev.samovar.spark.task.Division;
import dev.samovar.spark.task.Recipe;
import dev.samovar.spark.task.Role;
import dev.samovar.spark.task.Work;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Takes the stages of one run to Spark, as far as what they need allows. No job starts before rows are wanted. */
final class Planner implements Placement {
    /** A guess, by which a table's size is told from its count of rows. */
    private static final long CELL_BYTES = 12;

    private final Division division;
    private final Jobs jobs;
    private final Map<Role, Dataset> outputs = new LinkedHashMap<>();

    Planner(Division division, Jobs jobs) {
        this.division = division;
        this.jobs = jobs;
    }

    @Override
    public @Nullable Rows read(Source source, RunStage stage) {
        if (source instanceof TableSource table
                && table.splitBy() != null
                && !division.isReadInPart(source)
                && jobs.addressOf(source) >= 0) {
            return readInRanges(table, stage);
        }
        if (!(source instanceof FileSource files)
                || files.parting(stage.run()) == FileSource.Parting.NONE
                || division.isReadInPart(source)
                || jobs.addressOf(source) < 0) {
            return null;
        }
        List<Path> paths = Inputs.files(files, stage);
        if (paths.isEmpty()
                || paths.stream().anyMatch(path -> Endings.isZip(path.toString()) || !Files.isRegularFile(path))) {
            return null;
        }
        Role role = roleOf(stage, source);
        Splits splits = new Splits(files, paths, role, jobs);
        List<Input> inputs = paths.stream()
                .map(path -> Inputs.part(path, stage.run().show(path), null, stage.run()))
                .toList();
        FileReading.Model model = new FileReading(files, inputs, stage.uncounted()).model();
        Schema schema = new FileReading(files, List.of(), stage.uncounted())
                .rowsLike(model)
                .schema();
        return output(role, schema, () -> splits.segment(model));
    }

    private Rows readInRanges(TableSource table, RunStage stage) {
        Role role = roleOf(stage, table);
        Schema schema = table.open(stage.uncounted()).schema();
        long rowBytes = CELL_BYTES * schema.size();
        return output(role, schema, () -> {
            List<KeyRange> ranges =
                    table.ranges(rows -> (int) (rows * rowBytes / jobs.partitionBytes(rows * rowBytes)) + 1, stage);
            int source = stage.run().sourceNumber(ranges.get(0).label());
            long bytes = rowBytes * ranges.stream().mapToLong(KeyRange::rows).sum();
            return new Segment(List.of(), ranges.size(), Recipe.read(role, source, ranges), bytes);
        });
    }

    @Override
    public @Nullable Rows follow(Rows stream, RunStage stage) {
        if (!(stream.producer() instanceof Dataset input)) {
            return null;
        }
        Role role = roleOf(stage, stream);
        return output(
                role,
                stream.schema(),
                () -> input.segment().with(input.segment().recipe().counted(role)));
    }

    @Override
    public @Nullable Rows apply(Step step, Rows input, Schema output, RunStage stage) {
        if (division.needOf(step) instanceof Need.Driver) {
            return null;
        }
        Role role = roleOf(stage, step);
        Exchanges exchanges =
                new Exchanges(step, datasetOf(input, jobs), stage.opened(), role, () -> roleOf(stage, step), jobs);
        Supplier<Exchanges.Way> way = Dataset.once(exchanges::prepare);
        stage.branchElsewhere(
                (stream, columns) -> new Dataset(columns, () -> way.get().to(stream, columns), jobs));
        return output(role, output, () -> way.get().to(null, output));
    }

    /** The rows where they are on the cluster; those of the driver are sent there when they are first wanted. */
    static Dataset datasetOf(Rows rows, Jobs jobs) {
        return rows.producer() instanceof Dataset dataset
                ? dataset
                : new Dataset(
                        rows.schema(),
                        () -> Scattered.of(rows, jobs).segment(jobs.books().headsOf(rows.schema()), jobs),
                        jobs);
    }

    private Role roleOf(RunStage stage, Object options) {
        return jobs.books().roleOf(stage, jobs.addressOf(options));
    }

    private Rows output(Role role, Schema schema, Supplier<Segment> segment) {
        Dataset dataset = new Dataset(schema, segment, jobs);
        outputs.put(role, dataset);
        return new Rows(schema, dataset);
    }

    @Override
    public boolean write(Target target, Rows rows, RunStage stage) {
        if (rows.producer() instanceof Dataset dataset
                && target instanceof FileTarget file
                && PartFiles.suit(file, rows.schema())) {
            PartFiles.write(file, dataset.segment(), roleOf(stage, target), jobs);
            return true;
        }
        return false;
    }

    /** The last stages go first, since their jobs count those before them too. */
    @Override
    public void finish() {
        List<Role> roles = new ArrayList<>(outputs.keySet());
        Collections.reverse(roles);
        for (Role role : roles) {
            Segment segment = Objects.requireNonNull(outputs.get(role)).segment();
            if (!jobs.books().isCounted(role)) {
                jobs.collect(segment, Work.count(segment.recipe()));
            }
        }
        jobs.books().rejectBadRows();
    }
}
