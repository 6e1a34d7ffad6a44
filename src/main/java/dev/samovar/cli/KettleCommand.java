package dev.samovar.cli;

import dev.samovar.camel.Runner;
import dev.samovar.engine.Listener;
import dev.samovar.engine.Project;
import dev.samovar.engine.Request;
import dev.samovar.engine.RouteFiles;
import dev.samovar.kettle.Xml;
import dev.samovar.kettle.XmlFile;
import dev.samovar.problem.Failure;
import dev.samovar.problem.Mistake;
import dev.samovar.problem.Problem;
import dev.samovar.state.Report;
import java.io.IOException;
import java.io.OutputStream;
import java.io.PrintStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.io.output.TeeOutputStream;
import picocli.CommandLine;

/** Runs one file with the flags and the exit codes of Kettle's launchers. */
abstract class KettleCommand extends ProjectCommand {
    private static final int VERSION_PRINTED = 6;
    private static final int CANNOT_LOAD = 7;
    private static final int USAGE_PRINTED = 9;
    private static final Pattern FLAG = Pattern.compile(
            "(?is)(?:--?|/)(file|level|logfile|log|param|listparam|version|norep|rep|user|pass|dir|trans|job|maxloglines|maxlogtimeout|safemode|metrics)(?:[=:](.*))?");
    private static final Set<String> SWITCHES = Set.of("listparam", "version", "norep", "safemode", "metrics");
    private static final String FLAGS =
            "Flags: -file=FILE (or -dir=FOLDER with -trans=NAME or -job=NAME), -param:NAME=VALUE, -level=LEVEL, -logfile=FILE, -listparam, -version.";

    @CommandLine.Unmatched
    private List<String> words = new ArrayList<>();

    @CommandLine.Command(
            description = "Runs a transformation, with the flags and exit codes of Kettle's pan.",
            footer = FLAGS)
    static final class Pan extends KettleCommand {}

    @CommandLine.Command(description = "Runs a job, with the flags and exit codes of Kettle's kitchen.", footer = FLAGS)
    static final class Kitchen extends KettleCommand {}

    @Override
    int run(Project project, Terminal terminal) {
        Map<String, String> flags = new HashMap<>();
        Map<String, String> parameters = new LinkedHashMap<>();
        read(flags, parameters, terminal);
        if (flags.containsKey("version")) {
            new VersionCommand().run(terminal);
            return VERSION_PRINTED;
        }
        String name = flags.containsKey("job")
                ? flags.get("job") + ".kjb"
                : flags.containsKey("trans") ? flags.get("trans") + ".ktr" : null;
        String path =
                flags.getOrDefault("file", name == null ? null : "./" + flags.getOrDefault("dir", "") + "/" + name);
        if (path == null) {
            terminal.err().println(FLAGS);
            return USAGE_PRINTED;
        }
        String log = flags.getOrDefault("logfile", flags.get("log"));
        String level = flags.getOrDefault("level", "").toLowerCase(Locale.ROOT);
        try (OutputStream file = log == null
                ? OutputStream.nullOutputStream()
                : Files.newOutputStream(
                        terminal.directory().resolve(log), StandardOpenOption.CREATE, StandardOpenOption.APPEND)) {
            PrintStream both = new PrintStream(
                    level.equals("nothing")
                            ? OutputStream.nullOutputStream()
                            : new TeeOutputStream(terminal.err(), file),
                    true,
                    StandardCharsets.UTF_8);
            Terminal logged = new Terminal(terminal.directory(), terminal.out(), both, false, terminal.host());
            return run(
                    locate(path.replaceFirst("^file:(//)?", ""), project, terminal),
                    parameters,
                    flags.containsKey("listparam"),
                    level,
                    project,
                    logged);
        } catch (IOException e) {
            throw Failure.cannot("write " + log, e);
        }
    }

    /** A value follows {@code =} or {@code :}, or is the next word. Of two, the first counts. */
    private void read(Map<String, String> flags, Map<String, String> parameters, Terminal terminal) {
        Iterator<String> remaining = words.iterator();
        while (remaining.hasNext()) {
            Matcher flag = FLAG.matcher(remaining.next());
            if (!flag.matches()) {
                terminal.err().println("A word that is none of Kettle's flags is passed over. " + FLAGS);
                continue;
            }
            String name = flag.group(1).toLowerCase(Locale.ROOT);
            String value = flag.group(2) != null
                    ? flag.group(2)
                    : !SWITCHES.contains(name) && remaining.hasNext() ? remaining.next() : "";
            int equals = value.indexOf('=');
            if (!name.equals("param")) {
                flags.putIfAbsent(name, value);
            } else if (equals > 0) {
                parameters.putIfAbsent(value.substring(0, equals), value.substring(equals + 1));
            }
        }
    }

    private static int run(
            Path path, Map<String, String> parameters, boolean list, String level, Project project, Terminal terminal) {
        Xml root;
        try {
            root = XmlFile.read(path, project.show(path));
        } catch (Mistake unreadable) {
            terminal.complain(unreadable);
            return CANNOT_LOAD;
        }
        if (list) {
            for (Xml parameter : root.all("info/parameters/parameter", "parameters/parameter")) {
                terminal.out()
                        .println("Parameter: " + parameter.text("name") + "=, default="
                                + parameter.text("default_value") + " : " + parameter.text("description"));
            }
            return CANNOT_LOAD;
        }
        boolean quiet = level.equals("error") || level.equals("minimal");
        List<Problem> problems = new ArrayList<>();
        RunPrinter printer = new RunPrinter(terminal, false);
        Listener onlyErrors = new Listener() {
            @Override
            public void ended(Report report) {
                Stream.ofNullable(report.problem()).forEach(problems::add);
            }
        };
        try (Runner runner = new Runner(project)) {
            runner.runNow(
                    List.of(RouteFiles.read(path, parameters, project)),
                    Request.toRun(parameters, quiet ? onlyErrors : printer));
        } catch (Problem problem) {
            problems.add(problem);
        }
        return problems.stream().mapToInt(terminal::complain).reduce(printer.exitStatus(), Math::max);
    }
}
