package dev.samovar.cli;

import dev.samovar.engine.Memories;
import dev.samovar.engine.Project;
import dev.samovar.engine.RouteFiles;
import dev.samovar.problem.Mistake;
import dev.samovar.problem.Place;
import dev.samovar.problem.Words;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@CommandLine.Command(
        customSynopsis = {
            "samovar state [show] [ROUTE]",
            "       samovar state set ROUTE VALUE [--of NAME]",
            "       samovar state reset ROUTE [--of NAME]"
        },
        description = {
            "Shows, sets or resets what routes remember: watermarks, keys and handled files.",
            "After `set`, the next run delivers the rows after that time or id. After `reset`, it delivers all again."
        })
final class StateCommand extends ProjectCommand {
    @Parameters(hidden = true)
    private List<String> words = new ArrayList<>();

    @Option(
            names = "--of",
            paramLabel = "NAME",
            description = "The source or step, as `samovar state` shows it. A part of its name will do.")
    private @Nullable String name;

    @Override
    int run(Project project, Terminal terminal) {
        boolean named = !words.isEmpty() && List.of("show", "set", "reset").contains(words.get(0));
        String action = named ? words.get(0) : "show";
        List<String> rest = words.subList(named ? 1 : 0, words.size());
        if (action.equals("show") ? rest.size() > 1 : rest.size() != (action.equals("set") ? 2 : 1)) {
            throw new Mistake(
                    Place.NOWHERE,
                    "state takes  [ROUTE],  set ROUTE VALUE  or  reset ROUTE.",
                    "Put a time in quotes, as in  samovar state set routes/orders.yaml \"2024-05-01 10:00:00\"");
        }
        Memories memories = new Memories(project, terminal.listener());
        if (rest.isEmpty()) {
            show(memories.of(null), terminal);
            return 0;
        }
        Path path = locate(rest.get(0), project, terminal);
        String route = project.show(path);
        // A route that was deleted can still be reset, so its file is wanted only where the name may be misspelt.
        if (memories.of(route).isEmpty()
                && !RouteFiles.find(List.of(path), project).equals(List.of(path))) {
            throw new Mistake(new Place(route, 0), "this is a folder.", "Name one route.");
        }
        switch (action) {
            case "set" -> {
                Memories.Memory before = memories.set(route, name, rest.get(1));
                terminal.err()
                        .println(route + ": " + before.name() + " goes on after " + rest.get(1) + ". It had "
                                + before.holds() + ".");
            }
            case "reset" -> reset(memories, route, terminal);
            default -> {
                show(memories.of(route), terminal);
                memories.handledFiles(route).forEach(file -> terminal.out().println("  " + Words.printable(file)));
            }
        }
        return 0;
    }

    private void reset(Memories memories, String route, Terminal terminal) {
        List<Memories.Memory> forgotten = memories.reset(route, name);
        for (Memories.Memory memory : forgotten) {
            terminal.err().println(route + ": " + memory.name() + " is reset. It had " + memory.holds() + ".");
        }
        if (forgotten.isEmpty()) {
            terminal.err().println(route + " remembers nothing.");
        }
    }

    private static void show(List<Memories.Memory> memories, Terminal terminal) {
        if (memories.isEmpty()) {
            terminal.err().println("Nothing is remembered.");
            return;
        }
        TextTable table = new TextTable(List.of("route", "of", "remembers"));
        memories.forEach(memory -> table.add(List.of(memory.scope().route(), memory.name(), memory.holds())));
        terminal.out().print(table.render(""));
    }
}
