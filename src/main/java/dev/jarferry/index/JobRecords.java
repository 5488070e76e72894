package dev.jarferry.index;

import java.util.List;
import java.util.Optional;

/** The newest finished jobs, each as a document whose content is not the index's concern. */
public final class JobRecords {
  public static final int KEPT = 1000;

  private final Database database;

  public JobRecords(Database database) {
    this.database = database;
  }

  /** Stores a job and forces it to disk. Later jobs have greater ids. */
  public void save(String id, byte[] document) {
    database.change(
        sql -> {
          sql.update("MERGE INTO jobs VALUES (?, ?)", id, document);
          sql.update(
              "DELETE FROM jobs WHERE id <= (SELECT id FROM jobs ORDER BY id DESC LIMIT 1 OFFSET"
                  + " ?)",
              KEPT);
        });
    database.change(sql -> sql.update("CHECKPOINT SYNC"));
  }

  public Optional<byte[]> find(String id) {
    return database
        .query(
            sql -> sql.query("SELECT document FROM jobs WHERE id = ?", row -> row.getBytes(1), id))
        .stream()
        .findAny();
  }

  public List<String> newestIds() {
    return database.query(sql -> sql.strings("SELECT id FROM jobs ORDER BY id DESC"));
  }
}
