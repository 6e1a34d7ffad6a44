package dev.samovar.format;

import dev.samovar.flow.Rows;
import dev.samovar.flow.Run;
import dev.samovar.flow.Stage;
import dev.samovar.problem.Failure;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;

/** Stages the files of a file target. */
final class FileWriting {
    private FileWriting() {}

    static long write(FileTarget target, Rows rows, Stage stage) {
        Run run = stage.run();
        Path file = run.resolve(target.path());
        String name = run.show(file);
        try (OutputStream stream = Files.newOutputStream(run.publication().stage(file, target.mode()))) {
            boolean continues = target.appends() && Files.exists(file) && Files.size(file) > 0;
            Input continued = continues ? new Input(name, () -> Files.newInputStream(file), file, run) : null;
            return target.write(rows, new Output(name, stream, continued), stage);
        } catch (IOException e) {
            throw Failure.cannot("write " + name, e);
        }
    }
}
