package dev.samovar.engine;

import static org.assertj.core.api.Assertions.assertThat;

import dev.samovar.state.Journal;
import dev.samovar.testing.DatabaseServer;
import dev.samovar.testing.RealProcess;
import dev.samovar.testing.TestDatabase;
import dev.samovar.testing.TestProject;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Random;
import java.util.concurrent.locks.LockSupport;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.api.io.TempDir;

/** Kills the launcher's process at random moments while it handles files: {@code mvn test -Dtest=KillTest -Dkills=1000}. With {@code -Dminutes} it stops killing after that time. */
@EnabledIfSystemProperty(named = "kills", matches = "\\d+")
class KillTest {
    private static final int WAITING_FILES = 30;
    private static final long SOME_RUNS = Duration.ofMillis(80).toNanos();

    @TempDir
    Path folder;

    private final Random random = new Random(1);
    private final List<String> rows = new ArrayList<>();
    private long untilFirstRun = Duration.ofSeconds(1).toNanos();

    @Test
    void everyRowArrivesOnce() throws Exception {
        TestDatabase server = DatabaseServer.POSTGRES.newDatabase();
        TestProject project = new TestProject(folder)
                .write("samovar.yaml", "connections: {server: " + server.yaml() + "}")
                .write("routes/a.yaml", """
                trigger: {settle: 0s}
                from: {csv: in/*.csv, columns: {n: integer}}
                steps: [dedup: {by: n, remember: true}]
                to: [{table: t, db: server}, {table: t}, {csv: all.csv, append: true}, {csv: "out/${file.name}"}]
                on-error: {reject: bad.csv}
                """);
        Files.createDirectories(project.path("in"));
        int kills = 0;
        int inCommit = 0;
        Instant deadline = Instant.now().plus(Duration.ofMinutes(Integer.getInteger("minutes", 120)));
        while (kills < Integer.getInteger("kills") && Instant.now().isBefore(deadline)) {
            for (int waiting = project.path("in").toFile().list().length; waiting < WAITING_FILES; waiting++) {
                String row = String.valueOf(rows.size());
                rows.add(row);
                project.write("in/" + row + ".csv", "n\n0\n" + row + "\nx\n");
            }
            kills += startAndKill() ? 1 : 0;
            inCommit += Journal.list(project.path(".samovar/journal"), "").isEmpty() ? 0 : 1;
        }
        project.samovar("run").succeeded();
        System.out.println(kills + " kills, of which " + inCommit + " left a journal, over " + rows.size() + " files");

        assertThat(server.rows("select n from t order by n")).isEqualTo(rows);
        assertThat(TestDatabase.local(project).rows("select n from t order by n"))
                .isEqualTo(rows);
        assertThat(project.read("all.csv").lines().skip(1).sorted(Comparator.comparing(Integer::valueOf)))
                .isEqualTo(rows);
        assertThat(project.read("bad.csv").lines().skip(1).toList())
                .doesNotHaveDuplicates()
                .hasSameSizeAs(rows);
        assertThat(project.path("out").toFile().list()).hasSameSizeAs(rows).doesNotContain("previous");
        assertThat(project.path("in/done").toFile().list()).hasSameSizeAs(rows);
        assertThat(project.leftovers()).isEmpty();
    }

    /** One kill in four falls before the first run has ended, where recovery is. False if the process was quicker. */
    private boolean startAndKill() throws IOException, InterruptedException {
        Process process = new ProcessBuilder(Path.of("samovar").toAbsolutePath().toString(), "run", "--json")
                .directory(folder.toFile())
                .redirectError(ProcessBuilder.Redirect.DISCARD)
                .start();
        long started = System.nanoTime();
        if (Files.exists(folder.resolve("all.csv")) && random.nextInt(4) == 0) {
            LockSupport.parkNanos(untilFirstRun / 2 + random.nextLong(untilFirstRun / 2));
        } else {
            assertThat(process.inputReader().readLine()).isNotNull().doesNotContain("\"status\":\"failed\"");
            untilFirstRun = System.nanoTime() - started;
            LockSupport.parkNanos(random.nextLong(SOME_RUNS));
        }
        return process.destroyForcibly().waitFor() == RealProcess.HALTED;
    }
}
