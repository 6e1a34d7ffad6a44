package dev.samovar.engine;

import dev.samovar.problem.Mistake;
import dev.samovar.spec.AtLeast;
import dev.samovar.spec.Binder;
import dev.samovar.spec.Doc;
import dev.samovar.spec.Node;
import org.jspecify.annotations.Nullable;

@Doc("`fail`, or a mapping with `reject`")
public record OnError(
        @Doc("The CSV file that takes bad rows, so that the run goes on. Its columns are"
                + " `source,line,step,column,reason,row`.")
        @Nullable
        String reject,

        @Doc("The most rows that may be rejected; one more fails the run.") @AtLeast(0) @Nullable
        Long limit) {
    /** The first bad row ends the run. */
    public static final OnError FAIL = new OnError(null, null);

    public static OnError read(Node node, Binder binder) {
        if (node instanceof Node.Scalar word && "fail".equals(word.text())) {
            return FAIL;
        }
        OnError read = node instanceof Node.Mapping ? binder.bindRecord(node, OnError.class) : FAIL;
        if (read.reject() == null) {
            throw new Mistake(
                    node.place(),
                    "\"on-error\" must be fail, or name a file for the bad rows.",
                    "Write  on-error: {reject: data-out/rejects.csv}");
        }
        return read;
    }
}
