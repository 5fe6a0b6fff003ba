package dev.chestnut.api;

import java.util.List;
import java.util.Optional;

/** The keys that a server accepts. Only a hash of each token is stored. */
public interface Keys {
    /** What every token starts with. */
    String TOKEN_PREFIX = "chestnut_";

    NewKey create(String tenant, String name, boolean readOnly);

    /** Those of every tenant, oldest first. */
    List<ApiKey> list();

    /** Takes effect at once. */
    void revoke(String id);

    /** The key that a token belongs to. */
    Optional<ApiKey> verify(String token);

    /** Whether any key exists, and so a server must ask for one. */
    boolean required();
}
