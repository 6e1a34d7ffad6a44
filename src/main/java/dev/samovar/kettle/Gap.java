package dev.samovar.kettle;

import dev.samovar.problem.Mistake;
import dev.samovar.problem.Place;
import dev.samovar.problem.Words;

/**
 * Something in a file that could not be translated.
 *
 * @param name the step's or entry's; like the type, it is empty if the fault is the whole file's
 * @param reason the same for all files with this gap
 * @param detail what is particular to this file, or empty
 */
public record Gap(Place place, String name, String type, String reason, String detail) {
    /** What a report counts it under. */
    public String kind() {
        return type.isEmpty() ? reason : Words.printable(type) + ": " + reason;
    }

    public String description() {
        String step = type.isEmpty() ? "" : Words.quote(name) + " (" + Words.printable(type) + "): ";
        return step + reason + (detail.isEmpty() ? "" : ": " + detail);
    }

    Mistake.Item mistake(String remedy) {
        return new Mistake.Item(place, description() + ".", remedy);
    }
}
