package dev.samovar.bench;

import java.io.IOException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.regex.Pattern;
import picocli.CommandLine;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@CommandLine.Command(
        name = "bench/run",
        description = "Times workloads on seeded data, and prints a Markdown table for each interface and size.")
public final class Bench implements Callable<Integer> {
    /** What is timed outside this JVM unless names are given, since each run there costs a start or a wait. */
    private static final Pattern HEADLINES =
            Pattern.compile("^(source/(csv|json)|step/(filter|dedup|sort|group|lookup)|target/parquet)$");

    /** Enough for the JIT compiler to have seen a workload's loops before they are timed. */
    private static final int WARM_UP_ROWS = 50_000;

    enum Via {
        API,
        RUN,
        SERVE,
        PREVIEW
    }

    @Parameters(paramLabel = "NAME", description = "Regular expressions, any of which a workload's name must contain.")
    private List<Pattern> names = List.of();

    @Option(
            names = "--rows",
            split = ",",
            defaultValue = "1000,1000000",
            description = "The sizes; by default ${DEFAULT-VALUE}.")
    private List<Integer> sizes = List.of();

    @Option(names = "--via", split = ",", description = "The interfaces, of ${COMPLETION-CANDIDATES}; by default all.")
    private List<Via> interfaces = List.of(Via.values());

    @Option(names = "--times", description = "How often each is run, of which the least time counts; by default once.")
    private int times = 1;

    @Option(names = "--folder", description = "Where the samples are kept; by default ${DEFAULT-VALUE}.")
    private Path folder = Path.of("target", "bench");

    @Option(names = "--list", description = "Prints the names of the workloads, and runs none.")
    private boolean list;

    @Option(names = "--help", usageHelp = true, description = "Prints this.")
    private boolean help;

    public static void main(String[] arguments) {
        System.setProperty("org.slf4j.simpleLogger.defaultLogLevel", "error");
        System.exit(new CommandLine(new Bench())
                .setCaseInsensitiveEnumValuesAllowed(true)
                .execute(arguments));
    }

    @Override
    public Integer call() throws Exception {
        if (list) {
            chosen(Via.API).forEach(workload -> System.out.println(workload.name()));
            return 0;
        }
        for (Via via : interfaces) {
            for (int rows : sizes) {
                try (Driver driver = driver(via, Site.in(folder, rows))) {
                    printTable(via, driver);
                }
            }
        }
        return 0;
    }

    private List<Workload> chosen(Via via) {
        List<Pattern> wanted = !names.isEmpty() ? names : List.of(via == Via.API ? Pattern.compile("") : HEADLINES);
        return Workloads.all().stream()
                .filter(workload -> wanted.stream()
                        .anyMatch(name -> name.matcher(workload.name()).find()))
                .toList();
    }

    private static Driver driver(Via via, Site site) throws IOException {
        Path launcher = Path.of("samovar").toAbsolutePath();
        return switch (via) {
            case API -> new ApiDriver(site);
            case RUN -> new RunDriver(site, launcher);
            case SERVE -> new ServeDriver(site, new Server(site, launcher));
            case PREVIEW -> new PreviewDriver(site, new Server(site, launcher));
        };
    }

    private void printTable(Via via, Driver driver) throws Exception {
        int rows = driver.site().rows();
        least(Workload.of("copy"), driver, via == Via.RUN ? 1 : 3);
        Map<Workload, Timing> timings = new LinkedHashMap<>();
        for (Workload workload : chosen(via).stream().filter(driver::takes).toList()) {
            if (via == Via.API && rows > WARM_UP_ROWS) {
                least(workload, driver(via, Site.in(folder, WARM_UP_ROWS)), 1);
            }
            timings.put(workload, least(workload, driver, times));
            System.err.println(workload.name() + ": " + timings.get(workload));
        }
        // The copies come last and run more often, since a copy that is not yet compiled would flatter every ratio.
        Map<Workload, Timing> copies = new HashMap<>();
        for (Workload workload : timings.keySet()) {
            if (!copies.containsKey(workload.plainCopy())) {
                copies.put(workload.plainCopy(), least(workload.plainCopy(), driver, times + 2));
            }
        }
        System.out.printf(Locale.ROOT, "%n### %s, %,d rows%n%n", via.name().toLowerCase(Locale.ROOT), rows);
        System.out.println("| Workload | Wall ms | CPU ms | Wall / copy | CPU / copy |\n|---|--:|--:|--:|--:|");
        timings.forEach((workload, timing) -> printRow(workload, timing, copies.get(workload.plainCopy())));
    }

    private Timing least(Workload workload, Driver driver, int runs) throws Exception {
        workload.prepare(driver.site());
        Timing timing = driver.time(workload);
        return runs <= 1 ? timing : timing.least(least(workload, driver, runs - 1));
    }

    private static void printRow(Workload workload, Timing timing, Timing copy) {
        // The system counts CPU time in ticks of 10 ms, which is too coarse for a ratio of short runs.
        String cpuRatio = copy.cpu().toMillis() < 50
                ? "-"
                : String.format(
                        Locale.ROOT,
                        "%.1f",
                        (double) timing.cpu().toNanos() / copy.cpu().toNanos());
        System.out.printf(
                Locale.ROOT,
                "| %s | %,d | %,d | %.1f | %s |%n",
                workload.name(),
                timing.wall().toMillis(),
                timing.cpu().toMillis(),
                (double) timing.wall().toNanos() / copy.wall().toNanos(),
                cpuRatio);
    }
}
