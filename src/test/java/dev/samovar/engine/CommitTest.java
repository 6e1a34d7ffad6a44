package dev.samovar.engine;

import static org.assertj.core.api.Assertions.assertThat;

import dev.samovar.problem.Failure;
import dev.samovar.problem.Place;
import dev.samovar.state.Report;
import dev.samovar.testing.DatabaseServer;
import dev.samovar.testing.Serving;
import dev.samovar.testing.TestDatabase;
import dev.samovar.testing.TestProject;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What happens between the steps of a commit, while the process lives. */
class CommitTest {
    private static final String WATCH = "trigger: {settle: 0s}\nfrom: {csv: in/*.csv}\n";

    @TempDir
    Path folder;

    private TestProject project;

    @BeforeEach
    void makeProject() {
        project = new TestProject(folder).write("in/a.csv", "n\n1\n");
    }

    @AfterEach
    void stopObserving() {
        CrashPoints.observe(point -> {});
    }

    private static void once(String at, Runnable event) {
        CrashPoints.observe(point -> {
            if (point.equals(at)) {
                CrashPoints.observe(later -> {});
                event.run();
            }
        });
    }

    private static void breakOffAt(String point) {
        once(point, () -> {
            throw Failure.passing(Place.NOWHERE, "broken off.", "", null);
        });
    }

    private void connect(TestDatabase database) {
        project.write("samovar.yaml", "connections: {db: " + database.yaml() + "}");
    }

    @ParameterizedTest
    @EnumSource(DatabaseServer.class)
    void theMarkTellsWhetherATransactionLanded(DatabaseServer server) {
        TestDatabase database = server.newDatabase();
        connect(database);
        breakOffAt("committed");
        project.run(WATCH + "to: {table: t, db: db}").failed(1, "in the middle of a commit");
        project.samovar("run", "route.yaml").succeeded().says("was finished");
        breakOffAt("sealed");
        project.write("in/b.csv", "n\n2\n").samovar("run", "route.yaml").failed(1);
        project.samovar("run", "route.yaml").succeeded().says("was undone");
        assertThat(database.rows("select n from t order by n")).containsExactly("1", "2");
        assertThat(database.rows("select * from samovar_commits")).isEmpty();
    }

    @Test
    void anAccountThatMayNotMakeTheMarkIsAskedAndNeverDoubles() {
        TestDatabase owner = DatabaseServer.POSTGRES
                .newDatabase()
                .execute(
                        "create table t (n integer)",
                        "create user clerk password 'let-me-in'",
                        "revoke create on schema public from public");
        connect(new TestDatabase(owner.url(), "clerk", "let-me-in"));
        project.run(WATCH + "to: {table: t, db: db}").failed(1, "permission denied");
        assertThat(project.path("in/a.csv")).exists();

        owner.execute("grant select, insert on t to clerk");
        breakOffAt("committed");
        project.samovar("run", "route.yaml").failed(1, "broken off");
        project.samovar("run", "route.yaml").failed(1, "not known whether its rows are there");
        project.samovar("recover", "route.yaml", "landed").succeeded();
        project.samovar("run", "route.yaml").succeeded();
        assertThat(owner.rows("select n from t")).containsExactly("1");
        assertThat(project.path("in/done/a.csv")).exists();
    }

    private static void hangUp(TestDatabase database) {
        database.execute(
                "select pg_terminate_backend(pid, 10000) from pg_stat_activity where datname = current_database() and pid <> pg_backend_pid()");
    }

    @Test
    void aLoneCommitWithoutAnAnswerDoesNotInviteARepeat() {
        TestDatabase database = DatabaseServer.POSTGRES.newDatabase();
        connect(database);
        once("staged", () -> hangUp(database));
        project.run("from: {csv: in/a.csv}\nto: {table: t, db: db}").failed(1, "Look before you run this again");
    }

    @ParameterizedTest
    @ValueSource(strings = {"staged", "committed"})
    void aDatabaseThatRestartsInMidLoadGetsEveryRowOnce(String point) throws Exception {
        DatabaseServer server = DatabaseServer.POSTGRES;
        TestDatabase database = server.newDatabase();
        connect(database);
        project.write("routes/a.yaml", WATCH + "to: [{table: t}, {table: t, db: db}]")
                .write("in/b.csv", "n\n2\n");
        once(point, server::stop);
        try (Serving serving = new Serving(project)) {
            try {
                assertThat(serving.nextReport().status()).isEqualTo(Report.Status.FAILED);
            } finally {
                server.start();
            }
            Serving.until(
                    () -> Files.exists(project.path("in/done/a.csv")) && Files.exists(project.path("in/done/b.csv")));
        }
        assertThat(database.rows("select n from t order by n")).containsExactly("1", "2");
        assertThat(TestDatabase.local(project).rows("select n from t order by n"))
                .containsExactly("1", "2");
    }

    @ParameterizedTest
    @ValueSource(strings = {"all.csv", "all.csv.gz"})
    void twoRoutesThatBeginOneFileGiveItOneHeader(String file) {
        String rest = "\nto: {csv: " + file + ", append: true}\non-error: {reject: bad.csv}";
        project.write("other.yaml", "from: {rows: [{n: 2}]}" + rest).write("read.yaml", "from: {csv: " + file + "}");
        once("staged", () -> project.samovar("run", "other.yaml").succeeded());
        project.run(WATCH + rest).succeeded();
        assertThat(project.samovar("preview", "read.yaml", "--format", "csv").out())
                .isEqualTo("n\n2\n1\n");
        assertThat(project.read("bad.csv").lines()).hasSize(1);
    }

    @Test
    void recoveryCutsNothingOffAFileThatWasReplacedMeanwhile() {
        project.write("all.csv", "n\n0\n");
        breakOffAt("appended");
        project.run(WATCH + "to: {csv: all.csv, append: true}").failed(1);
        project.write("all.csv", "n\n7\n8\n9\n").samovar("run", "route.yaml").succeeded();
        assertThat(project.read("all.csv")).isEqualTo("n\n7\n8\n9\n1\n");
    }

    @Test
    void aFolderThatIsAwayDoesNotPassForPublished() throws IOException {
        breakOffAt("sealed");
        project.run(WATCH + "to: {csv: share/out.csv}").failed(1);
        Files.move(project.path("share"), project.path("away"));
        project.samovar("run", "route.yaml").failed(1, "in the middle of a commit");
        Files.move(project.path("away"), project.path("share"));
        project.samovar("run", "route.yaml").succeeded();
        assertThat(project.read("share/out.csv")).isEqualTo("n\n1\n");
    }

    @Test
    void aNewerStateIsRefused() {
        project.write("routes/a.yaml", WATCH + "to: {csv: out.csv}").write(".samovar/scratch/gone-1.tmp", "");
        TestDatabase.sqlite(project.path(".samovar/state.db")).execute("pragma user_version = 99");
        project.samovar("run").failed(1, "format version 99");
        project.samovar("serve").failed(1, "format version 99");
        assertThat(project.path("in/a.csv")).exists();
        assertThat(project.leftovers()).isEmpty();
    }
}
