package dev.samovar.spark;

import dev.samovar.testing.TestProject;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class UnreachableIT {
    @TempDir
    Path folder;

    @Test
    void aMasterThatDoesNotAnswerIsNamed() {
        String master = "spark://127.0.0.1:" + Standalone.freePort();
        new TestProject(folder)
                .write("route.yaml", "from: {generate: 1}")
                .samovar("run", "route.yaml", "--engine", "spark", "--master", master)
                .failed(1, "the Spark master " + master + " cannot be reached.");
    }

    @Test
    void aNameNodeThatDoesNotAnswerIsNamed() {
        String hdfs = "hdfs://127.0.0.1:" + Standalone.freePort();
        TestProject project = new TestProject(folder).write("in.csv", "a\n1\n");
        String says = "the name node " + hdfs + " cannot be reached.";
        project.run("from: {csv: '" + hdfs + "/in/*.csv'}").failed(1, says);
        project.run("{from: {csv: in.csv}, to: {csv: '" + hdfs + "/out.csv'}}").failed(1, says);
    }

    @Test
    void aWrongEngineOrMasterIsAMistake() {
        TestProject project = new TestProject(folder).write("route.yaml", "from: {generate: 1}");
        project.samovar("run", "route.yaml", "--engine", "flink").failed(2, "there is no engine \"flink\"");
        project.samovar("run", "route.yaml", "--master", "local").failed(2, "--engine spark");
        project.samovar("run", "route.yaml", "--engine", "spark", "--master", "host:7077")
                .failed(2, "not the URL of a Spark master");
    }
}
