package dev.samovar.step.aggregate;

/** An accumulator whose result can be written after any row, which is what a running value needs. */
public interface Fold extends Accumulator {
    void add(int group, Operand values, int row);

    @Override
    default void add(int[] groups, Operand values) {
        for (int row = 0; row < groups.length; row++) {
            add(groups[row], values, row);
        }
    }
}
