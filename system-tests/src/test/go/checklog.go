// Checks a Writ log with golang.org/x/mod/sumdb: its checkpoint, every tile and every proof.
package main

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"io"
	"log"
	"net/http"
	"os"
	"strconv"
	"strings"

	"golang.org/x/mod/sumdb/note"
	"golang.org/x/mod/sumdb/tlog"
)

const tileHeight = 8

var verifier note.Verifier

func must[T any](value T, err error) T {
	if err != nil {
		log.Fatal(err)
	}
	return value
}

func require(holds bool, what string, index int64) {
	if !holds {
		log.Fatalf("%s (at %d)", what, index)
	}
}

func get(path string) []byte {
	request := must(http.NewRequest("GET", os.Getenv("WRIT_URL")+"/v1/log/"+path, nil))
	request.Header.Set("Authorization", "Bearer "+os.Getenv("WRIT_API_KEY"))
	response := must(http.DefaultClient.Do(request))
	defer response.Body.Close()
	require(response.StatusCode == 200, path+" is not served", int64(response.StatusCode))
	return must(io.ReadAll(response.Body))
}

func open(checkpoint []byte) tlog.Tree {
	lines := strings.Split(must(note.Open(checkpoint, note.VerifierList(verifier))).Text, "\n")
	require(lines[0] == verifier.Name(), "the origin is not the key's name", 0)
	return tlog.Tree{N: must(strconv.ParseInt(lines[1], 10, 64)), Hash: must(tlog.ParseHash(lines[2]))}
}

// Go's tile paths are an older form of C2SP's, with the height in them and "data" for "entries".
func tile(t tlog.Tile) []byte {
	return get(strings.NewReplacer("tile/8/data/", "tile/entries/", "tile/8/", "tile/").Replace(t.Path()))
}

type tiles struct{}

func (tiles) Height() int                     { return tileHeight }
func (tiles) SaveTiles([]tlog.Tile, [][]byte) {}
func (tiles) ReadTiles(wanted []tlog.Tile) (data [][]byte, err error) {
	for _, t := range wanted {
		data = append(data, tile(t))
	}
	return data, nil
}

func leaves(size int64) (hashes []tlog.Hash) {
	for _, t := range tlog.NewTiles(tileHeight, 0, size) {
		if t.L != 0 || (t.W < 1<<tileHeight && t.N<<tileHeight+int64(t.W) != size) {
			continue
		}
		t.L = -1
		for bundle := tile(t); len(bundle) > 0; {
			end := 2 + int(binary.BigEndian.Uint16(bundle))
			hashes = append(hashes, tlog.RecordHash(bundle[2:end]))
			bundle = bundle[end:]
		}
	}
	return hashes
}

func checkProof(index int64, leaf tlog.Hash, fromTiles tlog.RecordProof) {
	head, checkpoint, _ := bytes.Cut(get(fmt.Sprint("proof/", index)), []byte("\n\n"))
	lines := strings.Split(string(head), "\n")
	require(lines[0] == "c2sp.org/tlog-proof@v1" && lines[1] == fmt.Sprint("index ", index), "bad heading", index)
	var proof tlog.RecordProof
	for _, line := range lines[2:] {
		proof = append(proof, must(tlog.ParseHash(line)))
	}
	tree := open(checkpoint)
	require(tlog.CheckRecord(proof, tree.N, tree.Hash, index, leaf) == nil, "the proof fails", index)
	require(fmt.Sprint(proof) == fmt.Sprint(fromTiles), "the tiles give another proof", index)
}

func main() {
	verifier = must(note.NewVerifier(strings.TrimSpace(string(get("key")))))
	tree := open(get("checkpoint"))
	stored := tlog.TileHashReader(tree, tiles{})
	hashes := leaves(tree.N)
	for i, leaf := range hashes {
		checkProof(int64(i), leaf, must(tlog.ProveRecord(tree.N, int64(i), stored)))
	}
	fmt.Println("accepted", len(hashes), "records")
}
