package dev.samovar.routetest;

import dev.samovar.engine.Formats;
import dev.samovar.flow.Rows;
import dev.samovar.flow.Source;
import dev.samovar.flow.Stage;
import dev.samovar.format.DeclaredColumns;
import dev.samovar.format.Endings;
import dev.samovar.format.FileSource;
import dev.samovar.format.Inputs;
import dev.samovar.format.inline.RowsSource;
import dev.samovar.problem.Failure;
import dev.samovar.problem.Mistake;
import dev.samovar.problem.Words;
import dev.samovar.spec.Node;
import java.io.IOException;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Makes sources of the rows in a test. */
record Samples(Sandbox sandbox) {
    /** Text is CSV, and a file is what its ending says. */
    Source sourceOf(Sample sample) {
        return sample.file() == null
                ? utf8(sample)
                : sourceOf(
                        sample, (FileSource) sandbox.bind(Formats.optionsFor(sample.file(), Map.of()), Source.class));
    }

    /** As CSV in UTF-8, whatever the project's encoding is. */
    Source utf8(Sample sample) {
        Node options = Formats.optionsFor("rows.csv", Map.of("encoding", new Node.Scalar("UTF-8", sample.place())));
        return sourceOf(sample, (FileSource) sandbox.bind(options, Source.class));
    }

    /** Text and files are read by a route's own source, with all its options. Rows get the types that it declares. */
    Source sourceOf(Sample sample, FileSource reader) {
        if (sample.rows() != null) {
            DeclaredColumns declared = reader.options().columns();
            RowsSource rows = new RowsSource(sample.rows(), null);
            return stage -> typed(typed(rows.open(stage), sample.columns(), stage), declared, stage);
        }
        String file = sample.file();
        if (file != null && !Files.isRegularFile(sandbox.project().resolve(file))) {
            throw new Mistake(
                    sample.place(), "there is no file " + file + ".", "A path starts at the project's folder.");
        }
        return stage -> {
            Path path = file != null
                    ? stage.run().resolve(file)
                    : write(sample, reader.options().charset(stage.run()), stage);
            String name = file != null ? stage.run().show(path) : "given." + Endings.ofContent(reader.files());
            return typed(reader.open(Inputs.in(path, name, reader, stage.run()), stage), sample.columns(), stage);
        };
    }

    private static Rows typed(Rows rows, @Nullable DeclaredColumns columns, Stage stage) {
        return columns == null ? rows : columns.applyTo(rows, stage);
    }

    private static Path write(Sample sample, Charset charset, Stage stage) {
        try {
            return Files.writeString(stage.run().scratchFile(), String.valueOf(sample.text()), charset);
        } catch (CharacterCodingException e) {
            throw new Mistake(
                    sample.place(), "the text has characters that " + Words.quote(charset.name()) + " lacks.", "");
        } catch (IOException e) {
            throw Failure.cannot("write a temporary file", e);
        }
    }
}
