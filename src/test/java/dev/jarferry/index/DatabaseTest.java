package dev.jarferry.index;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.jarferry.model.AuditEvent;
import dev.jarferry.store.DataFolder;
import dev.jarferry.testing.TestFiles;
import java.nio.file.Path;
import java.util.List;
import org.h2.message.DbException;
import org.h2.mvstore.DataUtils;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class DatabaseTest {
  @TempDir Path folder;

  @Test
  void aFullDiskCostsNeitherTheHistoryNorTheEventsThatWait() {
    try (Database database = new Database(new DataFolder(folder))) {
      AuditTrail audit = new AuditTrail(database, new DataFolder(folder));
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
      assertThatThrownBy(audit::flush).hasMessageContaining("cannot use the index");
      database.change(sql -> sql.update("ALTER TABLE audit DROP CONSTRAINT full_disk"));

      assertThat(audit.newest(0, 10)).map(AuditEvent::subject).containsExactly("waiting", "saved");
    }
  }

  @Test
  void aFaultyStatementCostsNeitherTheFileNorTheAuditTrail() {
    try (Database database = new Database(new DataFolder(folder))) {
      AuditTrail audit = new AuditTrail(database, new DataFolder(folder));
      audit.record("ci", "deploy", "saved");
      audit.flush();
    }
    try (Database database = new Database(new DataFolder(folder))) {
      for (String faulty :
          List.of("SELEKT 1", "DELETE FROM absent", "UPDATE audit SET absent = 1")) {
        assertThatThrownBy(() -> database.change(sql -> sql.update(faulty)))
            .hasMessageContaining("cannot use the index");
      }
      assertThat(new AuditTrail(database, new DataFolder(folder)).newest(0, 10)).hasSize(1);
    }
    assertThat(folder.resolve("lost+found")).doesNotExist();
  }

  @Test
  void aDamagedFileIsSetAside() {
    String garbage = "not a database ".repeat(2000);
    TestFiles.write(folder.resolve("catalog.mv.db"), garbage);
    try (Database database = new Database(new DataFolder(folder))) {
      assertThat(new JobRecords(database).newestIds()).isEmpty();
    }
    assertThat(folder.resolve("lost+found/1/catalog.mv.db")).hasContent(garbage);
  }

  @Test
  void aTableThatWasLostIsMadeAgain() {
    try (Database database = new Database(new DataFolder(folder))) {
      database.change(sql -> sql.update("DROP TABLE jobs"));

      assertThat(new JobRecords(database).newestIds()).isEmpty();
    }
  }
}
