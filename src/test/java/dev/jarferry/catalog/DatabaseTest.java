package dev.jarferry.catalog;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.jarferry.store.DataFolder;
import java.nio.file.Path;
import org.h2.message.DbException;
import org.h2.mvstore.DataUtils;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class DatabaseTest {
  @TempDir Path folder;

  @Test
  void aFullDiskCostsNeitherTheHistoryNorTheEventsThatWait() {
    try (Database database = new Database(new DataFolder(folder))) {
      AuditTrail audit = new AuditTrail(database);
      audit.record("ci", "deploy", "saved");
      audit.flush();

      assertThatThrownBy(
              () ->
                  database.change(
                      sql -> {
                        throw DbException.convert(
                                DataUtils.newMVStoreException(
                                    DataUtils.ERROR_WRITING_FAILED, "No space left on device"))
                            .getSQLException();
                      }))
          .hasMessageContaining("No space left");
      database.change(
          sql -> sql.update("ALTER TABLE audit ADD CONSTRAINT full_disk CHECK who = 'ci'"));
      audit.record("boss", "delete", "waiting");
      assertThatThrownBy(audit::flush).hasMessageContaining("cannot use the catalog");
      database.change(sql -> sql.update("ALTER TABLE audit DROP CONSTRAINT full_disk"));

      assertThat(audit.newest(0, 10))
          .map(AuditTrail.Event::subject)
          .containsExactly("waiting", "saved");
    }
  }

  @Test
  void aCatalogThatLostATableIsMadeAfresh() {
    try (Database database = new Database(new DataFolder(folder))) {
      database.change(sql -> sql.update("DROP TABLE jobs"));

      assertThat(new JobRecords(database).newestIds()).isEmpty();
    }
  }
}
