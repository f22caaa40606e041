package archive

import (
	"archive/tar"
	"context"
	"errors"
	"io"
	"path"
)

// maxLinkDepth ends the search for the target of a link, which may lead in a circle.
const maxLinkDepth = 8

func listTar(ctx context.Context, reader *TarReader, budget *Budget) (*Listing, error) {
	defer reader.Rest()
	listing := &Listing{Format: Tar}
	var links []Entry
	for {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		entry, err := reader.Next(budget)
		switch {
		case errors.Is(err, io.EOF):
			listing.addLinks(links)
			return listing, nil
		case isDamage(err):
			listing.note(err)
		case err != nil:
			return nil, err
		case entry.Path == "" || entry.Typeflag == tar.TypeXGlobalHeader:
		case entry.IsFile():
			listing.Members = append(listing.Members, Member{entry.Path, entry.Size, io.NewSectionReader(reader.Content, entry.Offset, entry.Size)})
		case entry.Typeflag == tar.TypeDir:
			listing.Folders = append(listing.Folders, entry.Path)
		case entry.Typeflag == tar.TypeLink || entry.Typeflag == tar.TypeSymlink:
			links = append(links, entry)
		default:
			listing.note(Tar.Unsupported("%s is a sparse file, a device or a pipe", entry.Path))
		}
		if budget.MaxRead > 0 && reader.Reached() > budget.MaxRead && reader.Reached() < reader.size {
			listing.IsPartial = true
			listing.addLinks(links)
			return listing, nil
		}
	}
}

// addLinks gives each link the content of its target, if that is a file of the archive.
func (l *Listing) addLinks(links []Entry) {
	if links == nil {
		return
	}
	files := map[string]Member{}
	for _, member := range l.Members {
		files[member.Name] = member
	}
	targets := map[string]string{}
	for _, link := range links {
		targets[link.Path] = cleanName(link.Linkname)
		if link.Typeflag == tar.TypeSymlink && path.IsAbs(link.Linkname) {
			targets[link.Path] = ""
		} else if link.Typeflag == tar.TypeSymlink {
			targets[link.Path] = path.Join(path.Dir(link.Path), link.Linkname)
		}
	}
	for _, link := range links {
		target := targets[link.Path]
		for depth := 0; depth < maxLinkDepth && targets[target] != ""; depth++ {
			target = targets[target]
		}
		if file, ok := files[target]; ok {
			l.Members = append(l.Members, Member{link.Path, file.Size, file.ReaderAt})
		} else {
			l.note(Tar.Unsupported("%s is a link to something other than a file of the archive", link.Path))
		}
	}
}
