package dev.chestnut.cluster.cassandra;

import static org.assertj.core.api.Assertions.assertThat;

import com.datastax.oss.driver.api.core.CqlSession;
import dev.chestnut.cluster.Servers;
import dev.chestnut.cluster.cql.Cql;
import java.net.InetSocketAddress;
import org.junit.jupiter.api.Test;

class SessionsTest {
    @Test
    void theDriverKeepsAContactPointByName_andCountsEachNodeOnce() {
        try (CqlSession session = Sessions.open(Servers.shared().cassandra())) {
            Cql cql = new Cql(session);

            assertThat(session.getMetadata().getNodes().values())
                    .anyMatch(node -> ((InetSocketAddress) node.getEndPoint().resolve()).isUnresolved());
            assertThat(cql.nodes(null))
                    .isEqualTo(1 + cql.list("SELECT peer FROM system.peers").size());
            assertThat(cql.nodes("nowhere")).isZero();
            assertThat(cql.isConnected()).isTrue();
        }
    }
}
