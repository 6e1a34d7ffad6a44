package dev.samovar.cli;

import dev.samovar.job.Tasks;
import dev.samovar.problem.Mistake;
import dev.samovar.problem.Place;
import dev.samovar.problem.Words;
import dev.samovar.spec.Catalog;
import dev.samovar.spec.Reference;
import dev.samovar.spec.Synonyms;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Parameters;

@CommandLine.Command(description = "Explains a command, step, source, target or task.")
final class HelpCommand extends Command {
    @Parameters(arity = "0..1", paramLabel = "NAME", description = "What to explain; without it, all are listed.")
    private @Nullable String topic;

    @Override
    int run(Terminal terminal) {
        terminal.out().print(topic == null ? overview() : about(topic));
        return 0;
    }

    private static String overview() {
        TextTable commands = new TextTable(List.of("", ""));
        Commands.NAMES.forEach(name -> commands.add(List.of(name, Commands.summary(name))));
        StringBuilder text =
                new StringBuilder("Samovar cleans and moves tables of data.\n\nUsage: samovar COMMAND [OPTIONS]\n");
        text.append(commands.render("  "));
        for (Catalog<?> catalog : Tasks.WITH_KINDS) {
            String names = "The " + catalog.noun() + "s: " + String.join(", ", catalog.names());
            text.append('\n').append(org.apache.commons.text.WordUtils.wrap(names, 80, "\n  ", false));
        }
        return text.append("\n\nFor any of these:  samovar help NAME\n").toString();
    }

    private static String about(String name) {
        List<String> pages = new ArrayList<>(Commands.NAMES.contains(name) ? List.of(Commands.usage(name)) : List.of());
        List<String> known = new ArrayList<>(Commands.NAMES);
        for (Catalog<?> catalog : Tasks.WITH_KINDS) {
            Class<?> kind = catalog.find(name);
            if (kind != null) {
                pages.add("The " + catalog.noun() + " " + Reference.text(kind));
            }
            known.addAll(catalog.names());
        }
        if (pages.isEmpty()) {
            throw new Mistake(
                    Place.NOWHERE, "there is no help on " + Words.quote(name) + ".", Synonyms.didYouMean(name, known));
        }
        return String.join("\n", pages);
    }
}
