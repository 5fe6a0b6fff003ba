package dev.chestnut.runtime;

import java.util.stream.IntStream;

/** Each kind of change that a crash or a failing store can interrupt. Running one again finishes it. */
enum Change {
    LOAD {
        @Override
        void make(Stock stock, Runnable acknowledge) {
            stock.load(stock.size() / 2, stock.size() * 2, false);
            acknowledge.run();
        }
    },
    WRITES {
        @Override
        void make(Stock stock, Runnable acknowledge) {
            for (int part = 0; part < stock.parts(); part++) {
                int remainder = part;
                stock.write(
                        IntStream.range(0, stock.size() + stock.parts()).filter(id -> id % stock.parts() == remainder));
                acknowledge.run();
            }
        }
    },
    DELETES {
        @Override
        void make(Stock stock, Runnable acknowledge) {
            for (int part = 0; part < stock.parts(); part++) {
                stock.deleteBay(part);
                acknowledge.run();
            }
        }
    },
    BACKFILL {
        @Override
        void make(Stock stock, Runnable acknowledge) {
            stock.declare("name", "edition");
            stock.catchUp();
            acknowledge.run();
        }
    },
    REPLACE {
        @Override
        void make(Stock stock, Runnable acknowledge) {
            stock.load(stock.size() / 2, stock.size() * 2, true);
            acknowledge.run();
        }
    };

    /** Calls {@code acknowledge} after each call that has returned, and so must last. */
    abstract void make(Stock stock, Runnable acknowledge);
}
