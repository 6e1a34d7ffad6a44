package dev.samovar.format;

import dev.samovar.flow.Run;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.text.Normalizer;
import java.util.HashSet;
import java.util.HexFormat;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import java.util.zip.CRC32;
import org.jspecify.annotations.Nullable;

/**
 * Fills {@code ${value}} into a path. The value stays one harmless name on every system, and no two values get one
 * path, even where letter case does not count. A value keeps its path from run to run, which appending needs.
 */
final class ValuePaths {
    private static final String NO_VALUE = "(empty)";
    private static final int LONGEST_BYTES = 150;

    /** What a system forbids, gives a meaning or strips, and what would be taken for an escape. */
    private static final Pattern UNSAFE = Pattern.compile(
            "[\\p{Cc}/\\\\:*?\"<>|]|%(?=[0-9A-F]{2})|[$](?=[{])|^[.~ ]|[. ]\\z"
                    + "|^(?=(?:CON|PRN|AUX|NUL|COM\\d|LPT\\d)(?:\\.|\\z)).",
            Pattern.CASE_INSENSITIVE);

    private final String template;

    /** The first part of the path that holds a value. */
    private final String part;

    private final Set<String> taken = new HashSet<>();
    private final Set<String> present = new HashSet<>();
    private final Set<String> presentFolded = new HashSet<>();

    ValuePaths(String template, Run run) {
        this.template = template;
        int value = template.indexOf(WriteOptions.VALUE);
        int start = template.lastIndexOf('/', value) + 1;
        int end = template.indexOf('/', value);
        part = template.substring(start, end < 0 ? template.length() : end);
        String[] names = namesIn(run.resolve(template.substring(0, start)));
        for (String name : names == null ? new String[0] : names) {
            present.add(Normalizer.normalize(name, Normalizer.Form.NFC));
            presentFolded.add(folded(name));
        }
    }

    /** To be asked once for each value. */
    String pathOf(@Nullable String value) {
        String whole = value == null || value.isEmpty() ? NO_VALUE : escaped(value);
        String stem = shortened(whole);
        String name = stem;
        if (!stem.equals(whole) || !take(name)) {
            CRC32 checksum = new CRC32();
            do {
                checksum.update((value + "~").getBytes(StandardCharsets.UTF_8));
                name = stem + "~" + HexFormat.of().toHexDigits((int) checksum.getValue());
            } while (!take(name));
        }
        return template.replace(WriteOptions.VALUE, name);
    }

    private boolean take(String value) {
        String name = part.replace(WriteOptions.VALUE, value);
        boolean belongsToOther = presentFolded.contains(folded(name))
                && !present.contains(Normalizer.normalize(name, Normalizer.Form.NFC));
        return !belongsToOther && taken.add(folded(name));
    }

    private static String escaped(String value) {
        return UNSAFE.matcher(value)
                .replaceAll(unsafe -> "%"
                        + HexFormat.of().withUpperCase().toHexDigits((byte)
                                unsafe.group().charAt(0)));
    }

    private static String shortened(String name) {
        CharBuffer characters = CharBuffer.wrap(name);
        StandardCharsets.UTF_8.newEncoder().encode(characters, ByteBuffer.allocate(LONGEST_BYTES), true);
        return name.substring(0, characters.position());
    }

    private static String folded(String name) {
        return Normalizer.normalize(name.toUpperCase(Locale.ROOT).toLowerCase(Locale.ROOT), Normalizer.Form.NFD);
    }

    /** Null where there is no such folder. */
    private static String @Nullable [] namesIn(Path folder) {
        try (Stream<Path> entries = Files.list(folder)) {
            return entries.map(entry -> entry.getFileName().toString()).toArray(String[]::new);
        } catch (IOException unreadable) {
            return null;
        }
    }
}
