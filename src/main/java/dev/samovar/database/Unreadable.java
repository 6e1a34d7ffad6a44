package dev.samovar.database;

/** A database has a value that Samovar's type lacks, such as the date {@code 0000-00-00}. The message is its spelling. */
final class Unreadable extends RuntimeException {
    private static final long serialVersionUID = 1L;

    Unreadable(String spelling) {
        super(spelling, null, false, false);
    }

    String spelling() {
        return String.valueOf(getMessage());
    }
}
