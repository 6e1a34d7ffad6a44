package dev.samovar.format;

import dev.samovar.flow.Run;
import dev.samovar.flow.Stage;
import dev.samovar.problem.Failure;
import dev.samovar.problem.Words;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.zip.GZIPInputStream;

/** Finds the inputs of a file source. */
public final class Inputs {
    private static final int BUFFER = 1 << 16;

    private Inputs() {}

    static List<Input> of(FileSource source, Stage stage) {
        Run run = stage.run();
        Path dropped = run.droppedFor(source);
        List<Input> inputs = new ArrayList<>();
        for (Path file : dropped != null ? List.of(dropped) : find(source.files(), stage)) {
            inputs.addAll(in(file, run.show(file), run));
        }
        return inputs;
    }

    private static List<Path> find(String path, Stage stage) {
        Glob glob = Glob.of(stage.run().resolve(""), path);
        List<Path> files = glob.files();
        if (files.isEmpty()) {
            List<String> neighbours = new ArrayList<>();
            for (Path file : Glob.of(glob.folder(), "*").files()) {
                neighbours.add(stage.run().show(file));
            }
            String what = (glob.isLiteral() ? "there is no file " : "no file matches ") + path + ".";
            throw new Failure(stage.place(), what, glob.isLiteral() ? Words.didYouMean(path, neighbours) : "");
        }
        return files;
    }

    /** What a file holds, by the ending of the name that it is shown under. */
    public static List<Input> in(Path file, String name, Run run) {
        Meter meter;
        try {
            meter = new Meter(Files.size(file), run);
        } catch (IOException e) {
            throw Failure.cannot("read " + name, e);
        }
        Input.Opener bytes = () -> meter.counting(Files.newInputStream(file));
        if (name.toLowerCase(Locale.ROOT).endsWith(".gz")) {
            return List.of(new Input(name, () -> new GZIPInputStream(bytes.open(), BUFFER), null, run));
        }
        return List.of(new Input(name, bytes, file, run));
    }
}
