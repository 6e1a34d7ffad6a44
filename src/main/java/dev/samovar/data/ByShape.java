package dev.samovar.data;

import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Remembers what was found out about texts that differ only in their digits. A column has few such shapes, so a regular
 * expression need run only once for each. Safe for several threads.
 */
final class ByShape<T extends @Nullable Object> {
    private static final int SLOTS = 512;

    private final Function<String, T> finder;

    /** Threads may race for a slot, which does no harm since an entry never changes. */
    private final @Nullable Entry<T>[] entries;

    private record Entry<T extends @Nullable Object>(String text, T found) {}

    @SuppressWarnings({"unchecked", "rawtypes"})
    ByShape(Function<String, T> finder) {
        this.finder = finder;
        this.entries = new Entry[SLOTS];
    }

    T get(String text) {
        int hash = 0;
        for (int at = 0; at < text.length(); at++) {
            hash = 31 * hash + shapeAt(text, at);
        }
        int slot = (hash * 0x9E3779B9) >>> Integer.numberOfLeadingZeros(SLOTS - 1);
        Entry<T> entry = entries[slot];
        if (entry == null || !areAlike(entry.text(), text)) {
            entry = new Entry<>(text, finder.apply(text));
            entries[slot] = entry;
        }
        return entry.found();
    }

    private static boolean areAlike(String one, String other) {
        if (one.length() != other.length()) {
            return false;
        }
        int differences = 0;
        for (int at = 0; at < one.length(); at++) {
            differences |= shapeAt(one, at) ^ shapeAt(other, at);
        }
        return differences == 0;
    }

    private static char shapeAt(String text, int at) {
        char character = text.charAt(at);
        return (char) (character - '0') < 10 ? '1' : character;
    }
}
