@Injectable()
export class Catalog {
  async isStale() {
    return false;
  }
}
