package dev.samovar.spec;

import dev.samovar.problem.Failure;
import dev.samovar.problem.Mistake;
import dev.samovar.problem.Place;
import dev.samovar.problem.Words;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import org.snakeyaml.engine.v2.exceptions.YamlEngineException;

/** Reads YAML into nodes. Whatever is wrong with it is a {@link Mistake} that names {@code shownName} and a line. */
public final class Yaml {
    private static final int MOST_BYTES = 4 << 20;

    private Yaml() {}

    public static Node read(Path file, String shownName) {
        byte[] bytes;
        try (InputStream input = Files.newInputStream(file)) {
            bytes = input.readNBytes(MOST_BYTES + 1);
        } catch (IOException e) {
            // The call named this file, so the fault is the call's and not a run's.
            throw new Mistake(
                    Place.NOWHERE, Failure.cannot("read " + shownName, e).getMessage(), "");
        }
        refuseOversize(bytes.length, shownName);
        return parse(decode(bytes, shownName), shownName);
    }

    public static Node parse(String text, String shownName) {
        refuseOversize(text.length(), shownName);
        String content = text.startsWith("\uFEFF") ? text.substring(1) : text;
        try {
            return new Composer(content, shownName).document();
        } catch (YamlEngineException e) {
            throw SyntaxAdvice.explain(e, content, shownName);
        }
    }

    private static void refuseOversize(int size, String shownName) {
        if (size > MOST_BYTES) {
            throw new Mistake(
                    new Place(shownName, 0),
                    "the file is larger than the limit of " + Words.count(MOST_BYTES, "byte") + " for YAML.",
                    "Keep rows in a data file, and name that file in the route.");
        }
    }

    private static String decode(byte[] bytes, String shownName) {
        CharBuffer text = CharBuffer.allocate(bytes.length);
        boolean broken = StandardCharsets.UTF_8
                .newDecoder()
                .decode(ByteBuffer.wrap(bytes), text, true)
                .isError();
        String decoded = text.flip().toString();
        if (broken) {
            throw new Mistake(
                    new Place(shownName, SyntaxAdvice.lineAfter(decoded)),
                    "this line is not UTF-8.",
                    "Save the file with the encoding UTF-8.");
        }
        return decoded;
    }
}
