package dev.samovar.engine;

import dev.samovar.data.Batch;
import dev.samovar.data.Field;
import dev.samovar.data.Keys;
import dev.samovar.data.Origins;
import dev.samovar.data.Schema;
import dev.samovar.data.Selection;
import dev.samovar.data.TextBuilder;
import dev.samovar.data.TextColumn;
import dev.samovar.data.Type;
import dev.samovar.flow.KeyMemory;
import dev.samovar.flow.Run;
import dev.samovar.flow.Spool;
import dev.samovar.state.Changes;
import dev.samovar.state.KeyRepository;
import java.util.ArrayList;
import java.util.Base64;
import java.util.Iterator;
import java.util.List;
import java.util.Set;

/** The keys that one step lets through. They wait in a spool until the run commits. */
final class RememberedKeys implements KeyMemory {
    private static final Schema SCHEMA = new Schema(List.of(new Field("key", Type.TEXT)));

    private final KeyRepository repository;
    private final Spool admitted;

    RememberedKeys(KeyRepository repository, Run run) {
        this.repository = repository;
        this.admitted = run.closeLater(new Spool(SCHEMA, run));
    }

    @Override
    public int[] admit(Keys keys, int[] rows, Origins origins) {
        List<String> texts = new ArrayList<>(rows.length);
        for (int row : rows) {
            texts.add(Base64.getEncoder().encodeToString(keys.copyOf(row)));
        }
        boolean[] stored = repository.confirmed(texts);
        Selection fresh = new Selection(rows.length);
        TextBuilder column = new TextBuilder(Type.TEXT, rows.length);
        long[] places = new long[rows.length];
        int count = 0;
        for (int i = 0; i < rows.length; i++) {
            fresh.addIf(rows[i], !stored[i]);
            if (!stored[i]) {
                column.add(texts.get(i));
                places[count++] = origins.placeAt(rows[i]);
            }
        }
        admitted.add(admitted.pack(Batch.of(count, List.of(column.build()), Origins.at(places))));
        return fresh.toArray();
    }

    /** Stores the keys, but for those of the rows that came from these places. */
    void store(Set<Long> rejected, Changes changes) {
        repository.prune(changes);
        for (Iterator<Batch> batches = admitted.rows().iterator(); batches.hasNext(); ) {
            Batch batch = batches.next();
            TextColumn column = batch.column(0).asText();
            List<String> keys = new ArrayList<>(batch.size());
            for (int row = 0; row < batch.size(); row++) {
                if (!rejected.contains(batch.origins().placeAt(row))) {
                    keys.add(column.string(row));
                }
            }
            repository.confirm(keys, changes);
        }
    }
}
