package dev.samovar.problem;

import java.io.Serializable;

/**
 * A line of a route or of an input.
 *
 * @param file the path within the project
 * @param line counted from 1, or 0 where only the file is known
 */
public record Place(String file, long line) implements Serializable {
    /** The place of options that were given in Java or on the command line. */
    public static final Place NOWHERE = new Place("", 0);

    /** Puts this place in front of a message. */
    public String say(String message) {
        return file.isEmpty() ? message : this + ": " + message;
    }

    @Override
    public String toString() {
        return line == 0 ? file : file + ":" + line;
    }
}
