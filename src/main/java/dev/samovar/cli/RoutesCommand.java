package dev.samovar.cli;

import dev.samovar.engine.Project;
import dev.samovar.engine.RouteFile;
import dev.samovar.engine.RouteFiles;
import dev.samovar.problem.Mistake;
import dev.samovar.problem.Place;
import dev.samovar.problem.Words;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import picocli.CommandLine.Option;

/** A command that reads routes, and so takes parameters. */
abstract class RoutesCommand extends ProjectCommand {
    @Option(
            names = {"-p", "--param"},
            paramLabel = "NAME=VALUE",
            description = "Sets a parameter.")
    private List<String> assignments = new ArrayList<>();

    Map<String, String> parameters() {
        Map<String, String> parameters = new LinkedHashMap<>();
        for (String assignment : assignments) {
            int equals = assignment.indexOf('=');
            if (equals <= 0) {
                throw new Mistake(Place.NOWHERE, "-p takes a name and a value.", "Write  -p name=value");
            }
            parameters.put(assignment.substring(0, equals), assignment.substring(equals + 1));
        }
        return parameters;
    }

    /** The files of the routes that these files and folders stand for; by default those in routes/. */
    static List<Path> find(List<String> paths, Project project, Terminal terminal) {
        List<Path> located = new ArrayList<>();
        for (String path : paths.isEmpty() ? List.of("routes") : paths) {
            located.add(locate(path, project, terminal));
        }
        List<Path> files = RouteFiles.find(located, project);
        if (files.isEmpty()) {
            throw new Mistake(
                    Place.NOWHERE,
                    "there is no route in " + project.show(located.get(0)) + "/.",
                    "Start one with  samovar init");
        }
        return files;
    }

    /** A misspelt parameter would leave the default in force. Another tool's file may use any variable. */
    void requireDeclared(List<RouteFile> files) {
        Set<String> declared = new LinkedHashSet<>();
        for (RouteFile file : files) {
            if (!RouteFiles.isYaml(file.name())) {
                return;
            }
            declared.addAll(file.parameterNames());
        }
        for (String name : parameters().keySet()) {
            if (!declared.contains(name)) {
                String suggestion = Words.didYouMean(name, declared);
                throw new Mistake(
                        files.size() == 1 ? new Place(files.get(0).name(), 0) : Place.NOWHERE,
                        "there is no parameter " + Words.quote(name) + ".",
                        suggestion.isEmpty()
                                ? "Declare it in the route, as in  params: {" + name + ": null}"
                                : suggestion);
            }
        }
    }
}
