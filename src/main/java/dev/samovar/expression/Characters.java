package dev.samovar.expression;

/** Counts and finds the characters (code points) of valid UTF-8. */
final class Characters {
    private Characters() {}

    /** The bytes of the character that begins with this one. */
    static int width(byte lead) {
        return lead >= 0 ? 1 : Integer.numberOfLeadingZeros(~lead << 24);
    }
}
