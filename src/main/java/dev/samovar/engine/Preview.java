package dev.samovar.engine;

import dev.samovar.flow.Rows;
import dev.samovar.flow.Stage;
import dev.samovar.flow.StreamName;
import dev.samovar.format.Glob;
import dev.samovar.problem.Failure;
import dev.samovar.problem.Mistake;
import dev.samovar.problem.Place;
import dev.samovar.problem.Words;
import dev.samovar.state.Report;
import dev.samovar.step.Limit;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/** The rows after one step, from the plan that a run would use. It writes and remembers nothing. */
public final class Preview {
    private Preview() {}

    /**
     * Hands the rows to a viewer, which drains them.
     *
     * @param step a step, flow or stream; null for the end of the last flow
     */
    public static Report show(
            RouteFile file,
            @Nullable String step,
            long mostRows,
            Request asked,
            Project project,
            BiConsumer<Rows, Stage> viewer) {
        Request request = requestFor(file, asked, project);
        return show(Plan.of(file, request, project), step, mostRows, request, project, viewer);
    }

    /** The request as one for a preview, which for a watch is about some file of its own. */
    public static Request requestFor(RouteFile file, Request asked, Project project) {
        Request request = asked.to(Request.Purpose.PREVIEW);
        Path sample = request.dropped() == null ? sampleFor(Plan.of(file, request, project), project) : null;
        return sample == null ? request : request.about(sample);
    }

    /** The same for a plan that is bound already. */
    public static Report show(
            Plan whole,
            @Nullable String step,
            long mostRows,
            Request request,
            Project project,
            BiConsumer<Rows, Stage> viewer) {
        Plan.Line shown = limited(find(whole, step), mostRows);
        List<Plan.Line> lines = feeding(shown, whole);
        lines.add(shown);
        Wiring wiring = new Wiring(new Plan(whole.name(), whole.route(), whole.arguments(), lines), request, project);
        try {
            request.listener().started(wiring.run());
            for (Plan.Line line : lines.subList(0, lines.size() - 1)) {
                wiring.close(line, wiring.through(line));
            }
            viewer.accept(wiring.through(shown), new RunStage(wiring.run(), shown.name(), "preview", Place.NOWHERE));
            return wiring.run().end(null);
        } catch (RuntimeException | OutOfMemoryError e) {
            return wiring.run().end(e);
        }
    }

    /** A watch shows the first file that is waiting, or else one that it has handled. */
    private static @Nullable Path sampleFor(Plan plan, Project project) {
        Glob watched = plan.watched(project);
        if (watched == null) {
            return null;
        }
        List<Path> files = new ArrayList<>(watched.files());
        for (Path handled :
                files.isEmpty() ? Glob.of(watched.folder(), "done/*").files() : List.<Path>of()) {
            if (watched.matches(watched.folder().resolve(handled.getFileName()))) {
                files.add(0, handled);
            }
        }
        if (files.isEmpty()) {
            throw new Failure(
                    new Place(plan.name(), 0),
                    "there is no file to show.",
                    "Put one into " + project.show(watched.folder()) + "/");
        }
        return files.get(0);
    }

    private static Plan.Line find(Plan plan, @Nullable String step) {
        List<String> known = new ArrayList<>();
        for (Plan.Line line : plan.lines()) {
            if (step != null && line.steps().contains(step)) {
                return upTo(line, line.steps().indexOf(step) + 1);
            }
            known.addAll(line.steps());
        }
        for (Plan.Line line : plan.lines()) {
            if (line.source().equals(step) || "from".equals(step)) {
                return upTo(line, 0);
            }
            boolean isLast = line.equals(plan.lines().get(plan.lines().size() - 1));
            if (step == null
                    ? isLast
                    : line.name().equals(step) || line.targets().contains(step)) {
                return upTo(line, line.steps().size());
            }
            known.addAll(line.name().isEmpty() ? List.of(line.source()) : List.of(line.source(), line.name()));
            for (StreamName outlet : line.flow().outlets()) {
                if (outlet.name().equals(step)) {
                    Flow flow = new Flow(new Flow.From(new StreamSource(outlet), outlet.place()), List.of(), List.of());
                    return new Plan.Line("\0", flow, "from " + step, List.of(), List.of());
                }
                known.add(outlet.name());
            }
        }
        throw new Mistake(
                new Place(plan.name(), 0),
                "there is no step " + Words.quote(String.valueOf(step)) + ". The steps are " + Words.list(known) + ".",
                Words.didYouMean(String.valueOf(step), known));
    }

    private static Plan.Line upTo(Plan.Line line, int steps) {
        Flow flow = new Flow(line.flow().from(), line.flow().steps().subList(0, steps), List.of());
        return new Plan.Line(line.name(), flow, line.source(), line.steps().subList(0, steps), List.of());
    }

    private static Plan.Line limited(Plan.Line line, long mostRows) {
        List<Flow.Then> steps = new ArrayList<>(line.flow().steps());
        List<String> names = new ArrayList<>(line.steps());
        if (mostRows < Long.MAX_VALUE) {
            steps.add(new Flow.Then(null, null, new Limit(mostRows), Place.NOWHERE));
            names.add("preview");
        }
        return new Plan.Line(
                line.name(), new Flow(line.flow().from(), steps, List.of()), line.source(), names, List.of());
    }

    /** The flows that feed one, in the plan's order and without their targets. */
    private static List<Plan.Line> feeding(Plan.Line shown, Plan plan) {
        Set<String> wanted = new HashSet<>();
        shown.flow().inlets().forEach(inlet -> wanted.add(inlet.name()));
        List<Plan.Line> lines = new ArrayList<>();
        for (int i = plan.lines().size() - 1; i >= 0; i--) {
            Plan.Line line = plan.lines().get(i);
            int steps = wanted.contains(line.name()) ? line.steps().size() : -1;
            for (int step = 0; step < line.steps().size(); step++) {
                boolean feeds = line.flow().steps().get(step).outlets().stream()
                        .anyMatch(outlet -> wanted.contains(outlet.name()));
                steps = feeds ? Math.max(steps, step + 1) : steps;
            }
            boolean refuses = line.flow().to().stream()
                    .anyMatch(to -> to.onError() != null
                            && wanted.contains(to.onError().stream().name()));
            if (refuses || steps >= 0) {
                // A preview writes nothing, but a target's branch must be there to be read.
                lines.add(0, refuses ? line : upTo(line, steps));
                lines.get(0).flow().inlets().forEach(inlet -> wanted.add(inlet.name()));
            }
        }
        return lines;
    }
}
