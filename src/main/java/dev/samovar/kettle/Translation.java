package dev.samovar.kettle;

import dev.samovar.problem.Mistake;
import dev.samovar.problem.Words;
import dev.samovar.spec.Node;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;

/** A file of Kettle's or Hop's as a route or job, whose lines are those of that file, and the gaps in it. */
public record Translation(Node.Mapping yaml, List<Gap> gaps) {
    private static final List<String> ENDINGS = List.of(".ktr", ".hpl", ".kjb", ".hwf");

    /** Whether a file is one of those, by its name. */
    public static boolean isPossible(Path file) {
        return ENDINGS.stream().anyMatch(String.valueOf(file.getFileName()).toLowerCase(Locale.ROOT)::endsWith);
    }

    /** Opens no connection. The book learns of those that the file uses. */
    static Translation of(Surroundings surroundings, ConnectionBook book) {
        Xml root = XmlFile.read(surroundings.file(), surroundings.shownName());
        return switch (root.tag()) {
            case "transformation", "pipeline" -> Transformation.translate(root, surroundings, book);
            case "job", "workflow" -> Workflow.translate(root, surroundings, book);
            default ->
                throw new Mistake(
                        root.place(),
                        "this is not a file of Kettle or Hop: it holds " + Words.quote(root.tag()) + ".",
                        "");
        };
    }
}
