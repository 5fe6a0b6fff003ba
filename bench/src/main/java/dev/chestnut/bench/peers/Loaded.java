package dev.chestnut.bench.peers;

/**
 * What a load cost.
 *
 * @param peakMemory resident bytes, or 0 if that is not known
 */
record Loaded(double seconds, long peakMemory, long disk) {
    Figure time() {
        return Figure.seconds(seconds).withMemory(peakMemory).withDisk(disk);
    }

    Figure rate(int rows) {
        return Figure.rate(rows, seconds).withMemory(peakMemory).withDisk(disk);
    }
}
