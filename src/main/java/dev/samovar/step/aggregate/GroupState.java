package dev.samovar.step.aggregate;

/** What a step keeps for each of its groups, which are numbered from 0. */
public interface GroupState {
    /** Makes room for this many groups in all. */
    void grow(int groups);

    /** The bytes that it holds now, roughly. */
    long footprint();
}
