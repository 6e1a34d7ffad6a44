package dev.samovar.camel;

import dev.samovar.problem.Failure;
import java.io.IOException;
import java.nio.file.Path;
import org.apache.commons.codec.digest.DigestUtils;

/** What tells one content from another. */
final class Digests {
    private Digests() {}

    static String of(String text) {
        return DigestUtils.sha256Hex(text);
    }

    static String of(Path file) {
        try {
            return new DigestUtils("SHA-256").digestAsHex(file);
        } catch (IOException e) {
            throw Failure.cannot("read " + file, e);
        }
    }
}
