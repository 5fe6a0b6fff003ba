package dev.chestnut.api;

/** A key with its token, which is URL-safe and can't be had again. */
public record NewKey(ApiKey key, String token) {
    @Override
    public String toString() {
        return "NewKey[" + key + "]";
    }
}
