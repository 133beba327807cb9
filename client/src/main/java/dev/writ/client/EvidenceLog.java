package dev.writ.client;

/** The evidence of the caller's tenant, as the server tells it. Nothing here is verified. */
public final class EvidenceLog {
  private final Transport transport;

  EvidenceLog(Transport transport) {
    this.transport = transport;
  }

  /** The first page of the records that match; {@link RecordPage#next()} leads to the rest. */
  public RecordPage records(RecordQuery query) {
    return new RecordPage(
        transport.document(transport.request("/v1/records" + query.queryString())), query);
  }

  /** One record. */
  public LogRecord record(long index) {
    return new LogRecord(transport.document(transport.request("/v1/records/" + index)));
  }

  /** The C2SP verifier key of the log's signatures. */
  public String verifierKey() {
    return transport.text("/v1/log/key").strip();
  }

  /** The newest C2SP signed checkpoint, exactly as signed. */
  public String checkpoint() {
    return transport.text("/v1/log/checkpoint");
  }

  /** A C2SP tlog-proof that a record is in the log. */
  public String proof(long index) {
    return transport.text("/v1/log/proof/" + index);
  }

  /** Starts an export, which is itself recorded. The caller must close it. */
  public Export export(ExportScope scope) {
    return new Export(
        transport.download(transport.post("/v1/exports", Transport.JSON, scope.body())));
  }
}
