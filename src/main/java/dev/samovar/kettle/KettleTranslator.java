package dev.samovar.kettle;

import dev.samovar.database.ConnectionSettings;
import dev.samovar.engine.Project;
import dev.samovar.engine.RouteFile;
import dev.samovar.engine.Translator;
import dev.samovar.problem.Mistake;
import dev.samovar.problem.Place;
import dev.samovar.spec.Binder;
import dev.samovar.spec.Variables;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** Lets {@code run}, {@code check} and {@code preview} take the files of Kettle and Hop. */
public final class KettleTranslator implements Translator {
    /** The variables for a preview, where each step must be there to be shown, even one that a run could do without. */
    public static final Map<String, String> FOR_PREVIEW = Map.of("KETTLE_KEEP_EVERY_STEP", "Y");

    @Override
    public boolean reads(Path file) {
        return Translation.isPossible(file);
    }

    @Override
    public RouteFile translate(Path file, Map<String, String> parameters, Project project) {
        Binder binder =
                new Binder(List.of(), new Variables(Map.of(), project.host().environment(), project.now()));
        ConnectionBook book = (name, settings) -> settings == null
                ? name
                : project.connections()
                        .add(name, binder.bind(settings.toNode(Place.NOWHERE), ConnectionSettings.class));
        Tree tree = new Tree(
                file.startsWith(project.folder())
                        ? project.folder()
                        : file.resolve("..").normalize(),
                other -> null);
        Translation translation = Translation.of(new Surroundings(file, project, parameters, null, tree), book);
        List<Mistake.Item> refused = new ArrayList<>();
        for (Gap gap : translation.gaps()) {
            boolean last = refused.size() == translation.gaps().size() - 1;
            refused.add(
                    gap.mistake(last ? "Nothing was run. To finish it as a route, start with  samovar import" : ""));
        }
        if (!refused.isEmpty()) {
            throw new Mistake(refused);
        }
        return new RouteFile(project.show(file), translation.yaml());
    }
}
