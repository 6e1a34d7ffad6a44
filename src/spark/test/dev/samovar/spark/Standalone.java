package dev.samovar.spark;

import static org.awaitility.Awaitility.await;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import org.apache.spark.SparkConf;

/** A Spark master and two workers, each in a process of its own, on the loopback address. */
final class Standalone implements AutoCloseable {
    private static final List<String> FRUGAL =
            List.of("-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC", "-Dorg.slf4j.simpleLogger.defaultLogLevel=warn");

    private final Path home;
    private final int port = freePort();
    private final List<Process> processes = new ArrayList<>();

    Standalone(Path home) throws IOException {
        this.home = home;
        Files.createDirectories(home.resolve("jars"));
        start("master.Master", "--port", String.valueOf(port));
        await().atMost(Duration.ofMinutes(2)).ignoreExceptions().until(() -> {
            new Socket(InetAddress.getLoopbackAddress(), port).close();
            return true;
        });
        for (String name : List.of("one", "two")) {
            start(
                    "worker.Worker",
                    "--cores",
                    "1",
                    "--memory",
                    "512m",
                    "--work-dir",
                    home.resolve(name).toString(),
                    url());
        }
    }

    /** One that nothing listens on. */
    static int freePort() {
        try (ServerSocket socket = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            return socket.getLocalPort();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private String url() {
        return "spark://127.0.0.1:" + port;
    }

    private void start(String main, String... arguments) throws IOException {
        List<String> command = new ArrayList<>(
                List.of(Path.of(System.getProperty("java.home"), "bin", "java").toString(), "@src/spark/jvm.options"));
        command.addAll(FRUGAL);
        Collections.addAll(
                command, "-Xmx256m", "-Dspark.master.rest.enabled=false", "-cp", System.getProperty("java.class.path"));
        Collections.addAll(command, "org.apache.spark.deploy." + main, "--host", "127.0.0.1", "--webui-port", "0");
        Collections.addAll(command, arguments);
        ProcessBuilder process = new ProcessBuilder(command)
                .redirectErrorStream(true)
                .redirectOutput(home.resolve(processes.size() + ".log").toFile());
        process.environment()
                .putAll(Map.of(
                        "SPARK_HOME",
                        home.toString(),
                        "SPARK_SCALA_VERSION",
                        "2.13",
                        "SPARK_LOCAL_IP",
                        "127.0.0.1",
                        "SPARK_LOCAL_DIRS",
                        home.toString()));
        processes.add(process.start());
    }

    /** For an application that waits for both workers. */
    SparkConf conf() {
        return new SparkConf()
                .setMaster(url())
                .setAppName("standalone")
                .set("spark.ui.enabled", "false")
                .set("spark.driver.host", "127.0.0.1")
                .set("spark.executor.memory", "512m")
                .set("spark.executor.extraClassPath", System.getProperty("java.class.path"))
                .set("spark.executor.extraJavaOptions", String.join(" ", FRUGAL))
                .set("spark.cores.max", "2")
                .set("spark.scheduler.minRegisteredResourcesRatio", "1")
                .set("spark.scheduler.maxRegisteredResourcesWaitingTime", "2min")
                .set("spark.shuffle.io.maxRetries", "0");
    }

    /** Ends the second worker and its executor as a power cut would. */
    void killWorker() {
        kill(processes.get(2));
    }

    private static void kill(Process process) {
        List<ProcessHandle> executors = process.descendants().toList();
        process.destroyForcibly().onExit().join();
        executors.forEach(ProcessHandle::destroyForcibly);
    }

    @Override
    public void close() {
        processes.forEach(Standalone::kill);
    }
}
