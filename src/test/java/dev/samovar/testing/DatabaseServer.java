package dev.samovar.testing;

import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;

/**
 * A throwaway server on loopback. Each starts when it is first used, and stops when the tests end. One that is not
 * installed is installed by {@code .ci/install-databases}; if that fails, so do the tests.
 */
public enum DatabaseServer {
    POSTGRES("postgresql", "postgres") {
        @Override
        Path find() throws IOException {
            Path debian = Path.of("/usr/lib/postgresql");
            if (!Files.isDirectory(debian)) {
                return onPath("initdb").toRealPath().getParent();
            }
            try (Stream<Path> versions = Files.list(debian)) {
                return versions.map(version -> version.resolve("bin"))
                        .filter(bin -> Files.exists(bin.resolve("initdb")))
                        .max(Comparator.naturalOrder())
                        .orElseThrow();
            }
        }

        @Override
        List<String> initialise(Path programs, Path folder) throws IOException {
            if (IS_ROOT) {
                Files.setOwner(
                        folder,
                        folder.getFileSystem().getUserPrincipalLookupService().lookupPrincipalByName("nobody"));
            }
            Path password = Files.writeString(folder.resolve("password"), PASSWORD);
            return unprivileged(
                    programs + "/initdb",
                    "-D",
                    folder + "/data",
                    "-U",
                    USER,
                    "--pwfile=" + password,
                    "-A",
                    "scram-sha-256",
                    "-E",
                    "UTF8",
                    "--no-locale",
                    "--no-sync");
        }

        @Override
        List<String> serve(Path programs, Path folder, int port) {
            return unprivileged(
                    programs + "/postgres", "-D", folder + "/data", "-h", "127.0.0.1", "-p", "" + port, "-k", "", "-F");
        }

        /** It refuses to run as root. */
        private List<String> unprivileged(String... command) {
            Stream<String> as =
                    IS_ROOT ? Stream.of("setpriv", "--reuid=nobody", "--regid=65534", "--clear-groups") : Stream.of();
            return Stream.concat(as, Stream.of(command)).toList();
        }
    },

    MARIADB("mariadb", "mysql") {
        @Override
        Path find() {
            return onPath("mariadbd");
        }

        @Override
        List<String> initialise(Path server, Path folder) {
            return List.of(
                    onPath("mariadb-install-db").toString(),
                    "--no-defaults",
                    "--datadir=" + folder + "/data",
                    "--skip-test-db",
                    "--tmpdir=" + folder,
                    "--innodb-log-file-size=16M",
                    "--innodb-flush-method=nosync");
        }

        @Override
        List<String> serve(Path server, Path folder, int port) throws IOException {
            return mysqlServer(server, folder, port, "--innodb-log-file-size=16M");
        }
    },

    /** With its stock settings, so LOAD DATA LOCAL is off. */
    MYSQL("mysql", "mysql") {
        @Override
        Path find() {
            Map<String, String> environment = System.getenv();
            String cache = environment.getOrDefault("XDG_CACHE_HOME", environment.get("HOME") + "/.cache");
            return Path.of(environment.getOrDefault("SAMOVAR_MYSQLD", cache + "/samovar/mysql/bin/mysqld"));
        }

        @Override
        List<String> initialise(Path server, Path folder) {
            return List.of(
                    server.toString(),
                    "--no-defaults",
                    "--initialize-insecure",
                    "--tmpdir=" + folder,
                    "--datadir=" + folder + "/data",
                    "--user=" + System.getProperty("user.name"),
                    "--innodb-flush-method=nosync",
                    "--innodb-redo-log-capacity=16M");
        }

        @Override
        List<String> serve(Path server, Path folder, int port) throws IOException {
            return mysqlServer(
                    server, folder, port, "--mysqlx=off", "--skip-log-bin", "--innodb-redo-log-capacity=16M");
        }
    };

    public static final String USER = "tester";
    public static final String PASSWORD = "open-sesame";

    private static final boolean IS_ROOT = System.getProperty("user.name").equals("root");
    private static final Duration PATIENCE = Duration.ofMinutes(3);

    private final String scheme;
    private final String firstDatabase;
    private Path programs;
    private Path folder;
    private int port;
    private Process process;
    private int databases;

    DatabaseServer(String scheme, String firstDatabase) {
        this.scheme = scheme;
        this.firstDatabase = firstDatabase;
    }

    abstract Path find() throws IOException;

    abstract List<String> initialise(Path programs, Path folder) throws IOException;

    abstract List<String> serve(Path programs, Path folder, int port) throws IOException;

    /** An empty database of its own, for one test. */
    public synchronized TestDatabase newDatabase() {
        start();
        String name = "test" + ++databases;
        database(firstDatabase).execute("create database " + name);
        return database(name);
    }

    private TestDatabase database(String name) {
        return new TestDatabase("jdbc:" + scheme + "://127.0.0.1:" + port + "/" + name, USER, PASSWORD);
    }

    /** Returns when it takes connections. After a {@link #stop} it has the same port and the same data. */
    public synchronized void start() {
        if (process != null) {
            return;
        }
        try {
            if (port == 0) {
                setUp();
            }
            process = launch(serve(programs, folder, port));
            awaitConnection();
        } catch (IOException | InterruptedException e) {
            throw new IllegalStateException(this + " cannot be started", e);
        }
    }

    /** Ends every connection, as a restart does. Whoever stops a server starts it again, since all tests share it. */
    public synchronized void stop() {
        if (process == null) {
            return;
        }
        try {
            // Asked with TERM, PostgreSQL would wait for its clients to leave.
            launch(List.of("sh", "-c", "kill -s " + (this == POSTGRES ? "INT " : "TERM ") + process.pid()))
                    .waitFor();
            process.waitFor();
            process = null;
        } catch (IOException | InterruptedException e) {
            throw new IllegalStateException(this + " cannot be stopped", e);
        }
    }

    private void setUp() throws IOException, InterruptedException {
        folder = Files.createTempDirectory("samovar-" + scheme);
        Path made = folder;
        Runtime.getRuntime().addShutdownHook(new Thread(() -> remove(made)));
        complete(List.of(
                "sh", Path.of(".ci/install-databases").toAbsolutePath().toString(), name().toLowerCase(Locale.ROOT)));
        programs = find();
        complete(initialise(programs, folder));
        try (ServerSocket probe = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            port = probe.getLocalPort();
        }
    }

    private Process launch(List<String> command) throws IOException {
        return new ProcessBuilder(command)
                .directory(folder.toFile())
                .redirectErrorStream(true)
                .redirectOutput(
                        ProcessBuilder.Redirect.appendTo(folder.resolve("log").toFile()))
                .start();
    }

    private void complete(List<String> command) throws IOException, InterruptedException {
        if (launch(command).waitFor() != 0) {
            throw new IOException(command + " failed:\n" + Files.readString(folder.resolve("log")));
        }
    }

    private void awaitConnection() throws IOException, InterruptedException {
        long deadline = System.nanoTime() + PATIENCE.toNanos();
        while (true) {
            try {
                database(firstDatabase).connect().close();
                return;
            } catch (SQLException notYet) {
                if (process.waitFor(100, TimeUnit.MILLISECONDS) || System.nanoTime() > deadline) {
                    throw new IOException(Files.readString(folder.resolve("log")), notYet);
                }
            }
        }
    }

    private void remove(Path made) {
        if (this != POSTGRES && process != null) {
            process.destroyForcibly();
        }
        stop();
        try (Stream<Path> files = Files.walk(made)) {
            files.sorted(Comparator.reverseOrder())
                    .forEach(file -> file.toFile().delete());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static Path onPath(String program) {
        return Stream.of((System.getenv("PATH") + File.pathSeparator + "/usr/sbin").split(File.pathSeparator))
                .map(place -> Path.of(place, program))
                .filter(Files::isExecutable)
                .findFirst()
                .orElseThrow(() -> new IllegalStateException(program + " is not on the PATH"));
    }

    private static List<String> mysqlServer(Path server, Path folder, int port, String... more) throws IOException {
        String account = "'" + USER + "'@'127.0.0.1'";
        Path accounts = Files.writeString(
                folder.resolve("accounts.sql"),
                "create user if not exists " + account + " identified by '" + PASSWORD + "';\ngrant all on *.* to "
                        + account + ";\n");
        List<String> command = new ArrayList<>(List.of(
                server.toString(),
                "--no-defaults",
                "--datadir=" + folder + "/data",
                "--user=" + System.getProperty("user.name"),
                "--bind-address=127.0.0.1",
                "--port=" + port,
                "--socket=" + folder + "/socket",
                "--init-file=" + accounts,
                "--skip-name-resolve",
                "--tmpdir=" + folder,
                "--innodb-flush-method=nosync",
                "--performance-schema=off"));
        command.addAll(List.of(more));
        return command;
    }
}
