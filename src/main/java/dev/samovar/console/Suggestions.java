package dev.samovar.console;

import dev.samovar.camel.Service;
import dev.samovar.engine.Listener;
import dev.samovar.engine.Project;
import dev.samovar.problem.Words;
import dev.samovar.profile.ColumnProfile;
import dev.samovar.profile.DataFile;
import dev.samovar.profile.Fix;
import dev.samovar.profile.Profile;
import dev.samovar.profile.SuggestedRoute;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** From a file to a route that cleans it. */
record Suggestions(Service service, ProjectFiles files) {
    /**
     * @param options those of the source, such as its encoding
     * @param fixes of the profile; those that are marked safe are switched on
     * @param ending of the result, such as {@code xlsx}
     */
    record Wish(
            @Nullable String file,
            @Nullable Map<String, String> options,
            @Nullable List<Fix> fixes,
            @Nullable String ending) {}

    record Profiled(long rows, long duplicates, List<ColumnProfile> columns, List<Fix> fixes) {
        static Profiled of(Profile profile) {
            return new Profiled(profile.rows(), profile.duplicates(), profile.columns(), profile.fixes());
        }
    }

    Profiled profile(Call call) {
        return Profiled.of(inputOf(call.body(Wish.class)).profile(files.project(), Listener.DEAF));
    }

    /** It is not saved. */
    RouteTexts.Text suggest(Call call) {
        Wish wish = call.body(Wish.class);
        DataFile input = inputOf(wish);
        Project project = files.project();
        String wanted = project.show(
                service.folder().resolve(Path.of(SuggestedRoute.pathFor(input)).getFileName()));
        String path = ProjectFiles.numbered(wanted, free -> !Files.exists(project.resolve(free)));
        String text = SuggestedRoute.of(
                input, Call.required(wish.fixes(), "fixes"), "." + Call.required(wish.ending(), "ending"));
        return new RouteTexts.Text(path, text, null, false);
    }

    private DataFile inputOf(Wish wish) {
        String name = Call.required(wish.file(), "file");
        Path path = files.inside(name);
        if (!Files.isRegularFile(path)) {
            throw new Refusal(Refusal.NOT_FOUND, "There is no file " + Words.quote(name) + ".");
        }
        return new DataFile(files.project().show(path), Objects.requireNonNullElse(wish.options(), Map.of()));
    }
}
