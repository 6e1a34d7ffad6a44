package dev.samovar.format.xml;

import java.util.List;

/** A cursor over the records of one document. */
interface XmlRecords {
    /** Moves to the next record, if there is one. */
    boolean next();

    /** At the end: whether the path led anywhere, be it to an empty list or to records that it turned down. */
    boolean hasReached();

    long line();

    /** Adds the values of a field in the current record, or throws {@link BadValue}. */
    void collect(XmlQuery field, List<String> values);

    Element element();
}
