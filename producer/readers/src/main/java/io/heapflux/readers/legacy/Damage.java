package io.heapflux.readers.legacy;

import static io.heapflux.readers.text.Numbers.BAD;

import io.heapflux.readers.text.Line;

/** Spots the remains of a pause outside any record. Before a run's first pause they only mean that it begins there. */
final class Damage {
    private final Quantities quantities = new Quantities();

    /** CMS precleans references while the application runs, so a pause can part such a phase from its time. */
    private boolean phaseIsOpen;

    /** Returns whether a line goes on with a record that was never opened. */
    boolean endsLostPause(Line line, boolean runHasPaused) {
        int first = line.at(line.start());
        boolean continues = first == ',' || first == ':' || (first == ' ' && line.isDigit(line.start() + 1));
        int close = continues ? Brackets.closeOf(line, line.start()) : -1;
        if (close < 0 || quantities.durationBefore(line, close) == BAD) {
            return false;
        }
        boolean lost = runHasPaused && !phaseIsOpen;
        phaseIsOpen = false;
        return lost;
    }

    /** Returns whether a bracket that lies in no record should have. */
    boolean isStray(Line line, int bracket, Label label, boolean runHasPaused) {
        int labelEnd = label.end(bracket);
        return switch (label.role()) {
            case YOUNG, OLD -> runHasPaused && line.at(labelEnd) == ':' && line.indexOf("K->", labelEnd) > 0;
            case PHASE -> {
                phaseIsOpen |= line.indexOf(']', labelEnd) < 0;
                yield false;
            }
            default -> Stamps.precede(line, bracket) && line.indexOf(" secs]", labelEnd) > 0;
        };
    }
}
